PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin

.PHONY: run test thorough integration lint docs

run: $(VENV)/.installed
	$(BIN)/herotable serve $(FLAGS)

# Where Python is told to write no bytecode, each server that a test starts would compile the source again.
test: $(VENV)/.dev-installed
	$(BIN)/python -m compileall -q src
	$(BIN)/pytest -n auto --dist worksteal --ignore tests/integration -m "not thorough"

thorough: $(VENV)/.dev-installed
	$(BIN)/pytest -n auto --dist worksteal -m thorough

integration: $(VENV)/.dev-installed
	$(BIN)/pytest tests/integration

lint: $(VENV)/.dev-installed node_modules/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	npm run --silent lint

docs: $(VENV)/.dev-installed
	$(BIN)/python scripts/option_tables.py
	$(BIN)/python scripts/field_tables.py

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e .
	touch $@

$(VENV)/.dev-installed: pyproject.toml constraints.txt | $(BIN)/python
	$(BIN)/python -m pip install --quiet -c constraints.txt -e '.[dev]'
	touch $@ $(VENV)/.installed

node_modules/.installed: package.json
	npm install --silent --no-audit --no-fund
	touch $@
