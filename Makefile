PYTHON ?= python3
BIN := .venv/bin
# What the tests need, each as program:Debian package.
PROGRAMS := chromium:chromium tesseract:tesseract-ocr redis-server:redis-server initdb:postgresql lou_translate:liblouis-bin curl:curl

.PHONY: run test lint speed programs

# Options go in ARGS, as in: make run ARGS="--port 9000"
run: .venv/.run
	$(BIN)/touchplot serve $(ARGS)

test: programs lint $(BIN)/nginx
	OMP_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile

speed: programs .venv/.dev
	$(BIN)/python tests/benchmarks/speed.py $(ARGS)

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/mypy launchers
	$(BIN)/lint-imports
	npm run --silent lint

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
	{ echo "Touchplot needs Python 3.11 or later. Name one, as in: make run PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv .venv

.venv/.run: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable .
	touch $@

.venv/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[dev]"
	touch $@ .venv/.run

node_modules/.package-lock.json: package-lock.json
	@command -v npm >/dev/null || { echo "The checks need Node.js 20 or later, with npm. Install it and try again."; exit 1; }
	npm ci

programs:
	@for folder in /usr/lib/postgresql/*/bin; do PATH="$$PATH:$$folder"; done; \
	for pair in $(PROGRAMS); do command -v $${pair%:*} >/dev/null || missing="$$missing $${pair#*:}"; done; \
	[ -z "$$missing" ] && exit 0; \
	command -v apt-get >/dev/null || { echo "The tests need these on PATH:$$missing. Install them and try again."; exit 1; }; \
	[ "$$(id -u)" = 0 ] || sudo=sudo; \
	$$sudo apt-get update && \
	$$sudo env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends $$missing

# Unpacked and not installed, since Debian's package would start a web server on every interface.
$(BIN)/nginx: | $(BIN)/pip
	if found=$$(PATH="$$PATH:/usr/sbin" command -v nginx); then ln -sf "$$found" $@; else \
	[ "$$(id -u)" = 0 ] || sudo=sudo; $$sudo apt-get update && \
	mkdir -p .venv/nginx && cd .venv/nginx && apt-get download nginx && dpkg -x nginx_*.deb . && \
	ln -sf ../nginx/usr/sbin/nginx ../bin/nginx; fi
