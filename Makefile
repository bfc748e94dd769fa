PYTHON ?= python3
VENV ?= .venv

.PHONY: run test test-windows lint lint-web screenshots

run: $(VENV)/.run
	@$(VENV)/bin/paravent $(ARGS)

test: $(VENV)/.dev
	$(VENV)/bin/pytest -q -n auto --dist worksteal
	@$(VENV)/bin/python -m tests.web.browser

test-windows: $(VENV)/.dev
	VENV=$(VENV) .ci/windows $(ARGS)

lint: $(VENV)/.dev
	$(VENV)/bin/ruff check
	$(VENV)/bin/ruff format --check
	$(VENV)/bin/mypy --platform linux
	$(VENV)/bin/mypy --platform win32 --cache-dir .mypy_cache/win32
	$(VENV)/bin/mypy --platform darwin --cache-dir .mypy_cache/darwin
	$(VENV)/bin/lint-imports

# It needs Node.js.
lint-web:
	npx --yes @biomejs/biome@2.6 ci --error-on-warnings

screenshots: $(VENV)/.dev
	$(VENV)/bin/python -m tests.tui.screenshots
	$(VENV)/bin/python -m tests.web.screenshots

$(VENV)/bin/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --editable .
	@$(VENV)/bin/python -m compileall -q src plugins
	@touch $@

$(VENV)/.dev: pyproject.toml | $(VENV)/bin/python
	$(VENV)/bin/python -m pip install --quiet --editable '.[dev]'
	@$(VENV)/bin/python -m compileall -q src plugins
	@touch $@ $(VENV)/.run
