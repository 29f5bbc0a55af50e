PYTHON ?= python3
BIN := .venv/bin
PROGRAMS := chromium tesseract

.PHONY: run test lint programs

# Options go in ARGS, as in: make run ARGS="--port 9000"
run: .venv/.run
	$(BIN)/touchplot serve $(ARGS)

test: programs lint
	$(BIN)/pytest

lint: .venv/.dev node_modules/.package-lock.json
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

$(BIN)/pip:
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
	@for program in $(PROGRAMS); do command -v $$program >/dev/null || missing="$$missing $$program"; done; \
	[ -z "$$missing" ] && exit 0; \
	command -v apt-get >/dev/null || { echo "The tests need these on PATH:$$missing. Install them and try again."; exit 1; }; \
	[ "$$(id -u)" = 0 ] || sudo=sudo; \
	$$sudo apt-get update && \
	$$sudo apt-get install --yes --no-install-recommends $$(echo $$missing | sed 's/tesseract/tesseract-ocr/')
