BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL,
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('1');
CREATE TABLE collection_entries (
	collection_id VARCHAR NOT NULL,
	figure_id VARCHAR NOT NULL,
	position BIGINT NOT NULL,
	CONSTRAINT pk_collection_entries PRIMARY KEY (collection_id, figure_id),
	CONSTRAINT fk_collection_entries_collection_id FOREIGN KEY(collection_id) REFERENCES collections (id) ON DELETE CASCADE,
	CONSTRAINT fk_collection_entries_figure_id FOREIGN KEY(figure_id) REFERENCES figures (id) ON DELETE CASCADE
);
INSERT INTO "collection_entries" VALUES('04e09185474ae32e25b16066','f2ee32cbeaa0e1daa5ba9d02',0);
CREATE TABLE collections (
	id VARCHAR NOT NULL,
	title VARCHAR NOT NULL,
	created DOUBLE NOT NULL,
	CONSTRAINT pk_collections PRIMARY KEY (id)
);
INSERT INTO "collections" VALUES('04e09185474ae32e25b16066','Week 1',1.79906466450321865079e+09);
CREATE TABLE deliveries (
	member_id VARCHAR NOT NULL,
	figure_id VARCHAR NOT NULL,
	CONSTRAINT pk_deliveries PRIMARY KEY (member_id, figure_id),
	CONSTRAINT fk_deliveries_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE,
	CONSTRAINT fk_deliveries_figure_id FOREIGN KEY(figure_id) REFERENCES figures (id) ON DELETE CASCADE
);
INSERT INTO "deliveries" VALUES('432681d93b2ed8728ca0ddbd','f2ee32cbeaa0e1daa5ba9d02');
CREATE TABLE events (
	seq BIGINT NOT NULL,
	name VARCHAR NOT NULL,
	audience VARCHAR NOT NULL,
	figure_id VARCHAR,
	payload JSON NOT NULL,
	CONSTRAINT pk_events PRIMARY KEY (seq)
);
INSERT INTO "events" VALUES(1799064664341785,'paired','staff',NULL,'{"id": "391dc1ff8529381b9ead8ae7", "name": "Caregiver"}');
INSERT INTO "events" VALUES(1799064664349247,'access','nodes',NULL,'{}');
INSERT INTO "events" VALUES(1799064664360012,'paired','staff',NULL,'{"id": "432681d93b2ed8728ca0ddbd", "name": "Tablet"}');
INSERT INTO "events" VALUES(1799064664387932,'progress','staff',NULL,'{"upload": "b56eb5b277f23bcdf67d6c72", "stage": "queued"}');
INSERT INTO "events" VALUES(1799064664387933,'progress','432681d93b2ed8728ca0ddbd',NULL,'{"upload": "b56eb5b277f23bcdf67d6c72", "stage": "queued"}');
INSERT INTO "events" VALUES(1799064664467298,'figure','staff','f2ee32cbeaa0e1daa5ba9d02','{"id": "f2ee32cbeaa0e1daa5ba9d02", "upload": "b56eb5b277f23bcdf67d6c72"}');
INSERT INTO "events" VALUES(1799064664467299,'figure','432681d93b2ed8728ca0ddbd','f2ee32cbeaa0e1daa5ba9d02','{"id": "f2ee32cbeaa0e1daa5ba9d02", "upload": "b56eb5b277f23bcdf67d6c72"}');
INSERT INTO "events" VALUES(1799064664481186,'progress','staff',NULL,'{"upload": "044ba14b6359f031c1649a1f", "stage": "queued"}');
INSERT INTO "events" VALUES(1799064664501986,'failed','staff',NULL,'{"upload": "044ba14b6359f031c1649a1f", "message": "No chart."}');
INSERT INTO "events" VALUES(1799064664516000,'progress','staff',NULL,'{"upload": "0b3353767e7158c37e6bd0d9", "stage": "queued"}');
CREATE TABLE figures (
	id VARCHAR NOT NULL,
	number BIGINT NOT NULL,
	upload_id VARCHAR NOT NULL,
	page BIGINT NOT NULL,
	revision BIGINT NOT NULL,
	title VARCHAR NOT NULL,
	doubts JSON NOT NULL,
	chart VARCHAR NOT NULL,
	CONSTRAINT pk_figures PRIMARY KEY (id),
	CONSTRAINT uq_figures_number UNIQUE (number),
	CONSTRAINT fk_figures_upload_id FOREIGN KEY(upload_id) REFERENCES uploads (id)
);
INSERT INTO "figures" VALUES('f2ee32cbeaa0e1daa5ba9d02',1799064664461168,'b56eb5b277f23bcdf67d6c72',1,1,'Growth','[]','{"kind":"line","title":"Growth","x_axis":{"label":null,"scale":"linear","ticks":[],"range":[0.0,10.0],"unit":null,"precision":null},"y_axis":{"label":null,"scale":"linear","ticks":[],"range":[0.0,10.0],"unit":null,"precision":null},"y2_axis":null,"series":[{"name":null,"kind":"line","axis":"y","style":{"color":null,"dash":null,"marker":null},"points":[[1.0,2.0],[9.0,8.0]],"pixels":[[10.0,80.0],[90.0,20.0]],"markers":[],"printed":[]}],"horizontal":false,"stacked":false,"edges":null,"annotations":[],"doubts":[]}');
CREATE TABLE file_parts (
	upload_id VARCHAR NOT NULL,
	position BIGINT NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_file_parts PRIMARY KEY (upload_id, position),
	CONSTRAINT fk_file_parts_upload_id FOREIGN KEY(upload_id) REFERENCES uploads (id) ON DELETE CASCADE
);
INSERT INTO "file_parts" VALUES('0b3353767e7158c37e6bd0d9',0,X'77616974696E67');
CREATE TABLE invitations (
	digest VARCHAR NOT NULL,
	code_digest VARCHAR NOT NULL,
	inviter_id VARCHAR NOT NULL,
	role VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	member_id VARCHAR,
	expires DOUBLE NOT NULL,
	CONSTRAINT pk_invitations PRIMARY KEY (digest),
	CONSTRAINT uq_invitations_code_digest UNIQUE (code_digest),
	CONSTRAINT fk_invitations_inviter_id FOREIGN KEY(inviter_id) REFERENCES members (id) ON DELETE CASCADE,
	CONSTRAINT fk_invitations_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
CREATE TABLE jobs (
	id BIGINT NOT NULL,
	upload_id VARCHAR NOT NULL,
	page BIGINT NOT NULL,
	priority BIGINT NOT NULL,
	state VARCHAR NOT NULL,
	stage VARCHAR,
	message VARCHAR,
	crashes BIGINT NOT NULL,
	ticket VARCHAR,
	worker_id VARCHAR,
	lease_ends DOUBLE,
	CONSTRAINT pk_jobs PRIMARY KEY (id),
	CONSTRAINT fk_jobs_upload_id FOREIGN KEY(upload_id) REFERENCES uploads (id) ON DELETE CASCADE
);
INSERT INTO "jobs" VALUES(1799064664377526,'b56eb5b277f23bcdf67d6c72',1,1,'done',NULL,NULL,0,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(1799064664480733,'044ba14b6359f031c1649a1f',1,1,'failed',NULL,'No chart.',0,NULL,NULL,NULL);
INSERT INTO "jobs" VALUES(1799064664515554,'0b3353767e7158c37e6bd0d9',1,0,'queued',NULL,NULL,0,NULL,NULL,NULL);
CREATE TABLE links (
	id VARCHAR NOT NULL,
	digest VARCHAR NOT NULL,
	member_id VARCHAR NOT NULL,
	figure_id VARCHAR,
	collection_id VARCHAR,
	created DOUBLE NOT NULL,
	CONSTRAINT pk_links PRIMARY KEY (id),
	CONSTRAINT uq_links_digest UNIQUE (digest),
	CONSTRAINT fk_links_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE,
	CONSTRAINT fk_links_figure_id FOREIGN KEY(figure_id) REFERENCES figures (id) ON DELETE CASCADE,
	CONSTRAINT fk_links_collection_id FOREIGN KEY(collection_id) REFERENCES collections (id) ON DELETE CASCADE
);
INSERT INTO "links" VALUES('0d5d0982920e4106d7e74183','d22895d40d270bd37b9393d52508f00183fa7cab5f86b32e254d3ef898706508','owner',NULL,'04e09185474ae32e25b16066',1.79906466451381611823e+09);
CREATE TABLE members (
	id VARCHAR NOT NULL,
	role VARCHAR NOT NULL,
	name VARCHAR NOT NULL,
	paired_by VARCHAR,
	created DOUBLE NOT NULL,
	CONSTRAINT pk_members PRIMARY KEY (id)
);
INSERT INTO "members" VALUES('owner','owner','the owner',NULL,1.79906466424504375462e+09);
INSERT INTO "members" VALUES('432681d93b2ed8728ca0ddbd','tablet','Tablet','the owner',1.79906466435982036588e+09);
CREATE TABLE pictures (
	upload_id VARCHAR NOT NULL,
	page BIGINT NOT NULL,
	data BLOB NOT NULL,
	CONSTRAINT pk_pictures PRIMARY KEY (upload_id, page),
	CONSTRAINT fk_pictures_upload_id FOREIGN KEY(upload_id) REFERENCES uploads (id) ON DELETE CASCADE
);
INSERT INTO "pictures" VALUES('b56eb5b277f23bcdf67d6c72',1,X'62617265');
CREATE TABLE preferences (
	name VARCHAR NOT NULL,
	value VARCHAR NOT NULL,
	CONSTRAINT pk_preferences PRIMARY KEY (name)
);
INSERT INTO "preferences" VALUES('lan','off');
CREATE TABLE revocations (
	id VARCHAR NOT NULL,
	CONSTRAINT pk_revocations PRIMARY KEY (id)
);
INSERT INTO "revocations" VALUES('391dc1ff8529381b9ead8ae7');
CREATE TABLE tokens (
	digest VARCHAR NOT NULL,
	member_id VARCHAR NOT NULL,
	kind VARCHAR NOT NULL,
	expires DOUBLE,
	CONSTRAINT pk_tokens PRIMARY KEY (digest),
	CONSTRAINT fk_tokens_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE CASCADE
);
INSERT INTO "tokens" VALUES('04068750d345d04d02291d59bb12686d29e36d8f742c9ca0dbfb913abc547197','432681d93b2ed8728ca0ddbd','device',NULL);
CREATE TABLE uploads (
	id VARCHAR NOT NULL,
	member_id VARCHAR,
	"key" VARCHAR,
	name VARCHAR NOT NULL,
	created DOUBLE NOT NULL,
	CONSTRAINT pk_uploads PRIMARY KEY (id),
	CONSTRAINT uq_uploads_member_id UNIQUE (member_id, "key"),
	CONSTRAINT fk_uploads_member_id FOREIGN KEY(member_id) REFERENCES members (id) ON DELETE SET NULL
);
INSERT INTO "uploads" VALUES('b56eb5b277f23bcdf67d6c72','432681d93b2ed8728ca0ddbd',NULL,'chart.png',1.79906466437008428571e+09);
INSERT INTO "uploads" VALUES('044ba14b6359f031c1649a1f','owner',NULL,'chart.png',1.79906466448038148886e+09);
INSERT INTO "uploads" VALUES('0b3353767e7158c37e6bd0d9','owner','first','waiting.png',1.79906466451521825792e+09);
CREATE TABLE workers (
	id VARCHAR NOT NULL,
	lease_ends DOUBLE NOT NULL,
	CONSTRAINT pk_workers PRIMARY KEY (id)
);
CREATE TABLE wrong_codes (
	id VARCHAR NOT NULL,
	address VARCHAR NOT NULL,
	expires DOUBLE NOT NULL,
	CONSTRAINT pk_wrong_codes PRIMARY KEY (id)
);
CREATE INDEX ix_tokens_member_id ON tokens (member_id);
CREATE INDEX ix_jobs_upload_id ON jobs (upload_id);
CREATE INDEX ix_jobs_state ON jobs (state);
CREATE INDEX ix_figures_upload_id ON figures (upload_id);
CREATE INDEX ix_deliveries_figure_id ON deliveries (figure_id);
CREATE INDEX ix_collection_entries_figure_id ON collection_entries (figure_id);
CREATE INDEX ix_links_figure_id ON links (figure_id);
CREATE INDEX ix_events_audience ON events (audience, seq);
CREATE INDEX ix_events_figure_id ON events (figure_id);
COMMIT;
