PYTHON ?= python3
BIN := .venv/bin

.PHONY: demo test test-slow test-trino test-trino-short lint format bench

demo: .venv/installed
	$(BIN)/copresence demo
	@echo "To see it in your browser, run: $(BIN)/copresence explore"

test: lint
	$(BIN)/pytest -n auto --dist loadgroup

test-slow: .venv/installed
	$(BIN)/pytest -n auto --dist loadgroup -m slow

test-trino: .venv/installed .trino/installed
	$(BIN)/pytest -m trino

test-trino-short: .venv/installed .trino/installed
	$(BIN)/pytest -m trino_short

lint: .venv/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/sqlfluff lint models tests/dbt

format: .venv/installed
	$(BIN)/ruff check --fix
	$(BIN)/ruff format
	$(BIN)/sqlfluff fix models tests/dbt
	PYTHONPATH=tests/python $(BIN)/python tests/python/core/test_manual.py

bench: .venv/installed
	$(BIN)/python -m benchmarks $(ARGS)

.venv/installed: pyproject.toml uv.lock
	test -x $(BIN)/uv || ($(PYTHON) -m venv .venv && $(BIN)/python -m pip install --quiet uv)
	$(BIN)/uv sync --quiet --locked --inexact --all-extras --compile-bytecode
	touch $@

.trino/installed:
	micromamba create --quiet --yes --prefix "$(CURDIR)/.trino" --channel conda-forge trino-server=434
	touch $@
