PYTHON ?= python$(shell cat .python-version)
# Superset 6.1 does not install on Python 3.14.
SUPERSET_PYTHON ?= python3.11
VENV ?= .venv
BIN := $(VENV)/bin
# `make test EXTRAS=dev,spark` also tests Spark.
EXTRAS ?= dev
INSTALL = $(BIN)/python -m pip install --quiet

# Without bytecode, each command that a test starts compiles its modules anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: demo test harnesses test-bi error-rates lint bench docs lock

$(BIN)/python:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.installed: pyproject.toml requirements.lock | $(BIN)/python
	$(INSTALL) --constraint requirements.lock --editable .
	touch $@

$(VENV)/.installed-$(EXTRAS): $(VENV)/.installed
	$(INSTALL) --constraint requirements.lock --editable '.[$(EXTRAS)]'
	$(INSTALL) --upgrade --target $(VENV)/oldest-duckdb 'duckdb==1.4.*'
	touch $@

# Programs that tests drive, each in an environment of its own.
$(VENV)/superset/.installed: tests/bi/requirements.txt
$(VENV)/superset/.installed: private PYTHON = $(SUPERSET_PYTHON)
$(VENV)/harnesses/.installed: tests/mock_runs/requirements.txt
$(VENV)/superset/.installed $(VENV)/harnesses/.installed: | $(BIN)/python
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $<
	touch $@

demo: $(VENV)/.installed
	$(BIN)/evalhouse demo -w demo-warehouse

test: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/python -m pytest --numprocesses auto --maxprocesses 4 --dist loadfile --ignore tests/bi

# The real Inspect and lm-eval, for one test and one benchmark.
harnesses: $(VENV)/harnesses/.installed

test-bi: $(VENV)/.installed-$(EXTRAS) $(VENV)/superset/.installed
	$(BIN)/python -m pytest tests/bi

# The table in docs/methods.md. FIRST_SEED chooses other replicates.
error-rates: $(VENV)/.installed-$(EXTRAS)
	ROUNDS=10 FIRST_SEED=$(or $(FIRST_SEED),1000) $(BIN)/python -m pytest --capture=no tests/test_error_rates.py

lint: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/sqlfluff lint models tests/dbt --processes 2

bench: $(VENV)/.installed-$(EXTRAS)
	$(BIN)/python -m benchmarks $(ONLY)

docs: $(VENV)/.installed
	$(BIN)/python scripts/write_references.py

# Needs uv.
lock:
	uv pip compile pyproject.toml --all-extras --universal --upgrade \
		--no-header --no-annotate --quiet --output-file requirements.lock
