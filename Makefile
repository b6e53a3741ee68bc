PYTHON ?= python3
BIN := .venv/bin
PACKAGES := store queries loader analysis report study cli

# A strict editable install links each file, so it is redone when a folder gains or loses one.
FOLDERS := $(shell find $(PACKAGES) -type d -not -name __pycache__)
INSTALL := $(BIN)/pip install --quiet --constraint constraints.txt --config-settings editable_mode=strict

.PHONY: demo test lint bench constraints clean

demo: .venv/installed
	$(BIN)/twixonomy demo

test: .venv/installed-dev
	$(BIN)/pytest

lint: .venv/installed-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# For example: make bench ONLY="loading cycles" SCALE=0.1
bench: .venv/installed-dev
	$(BIN)/python -m benchmarks $(if $(SCALE),--scale $(SCALE)) $(ONLY)

# Pins what is installed now, after `.venv/bin/pip install --upgrade` of what should move.
constraints: .venv/installed-dev
	$(BIN)/pip freeze --exclude-editable > constraints.txt

clean:
	rm -rf .venv build dist *.egg-info

$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed: pyproject.toml constraints.txt $(FOLDERS) | $(BIN)/pip
	$(INSTALL) --editable .
	touch $@

.venv/installed-dev: pyproject.toml constraints.txt $(FOLDERS) | $(BIN)/pip
	$(INSTALL) --editable '.[dev]'
	touch .venv/installed $@
