PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check -c constraints.txt
KERNELS := $(shell grep -rlE 'cardtable.support.compiled|import numba' src --include='*.py')

.PHONY: run test lint bench bench-strength

run: .venv/has-cardtable
	$(BIN)/cardtable match tricks examples/counting_bot.py heuristic random --games 600
	rm -rf build/sample-league
	$(BIN)/cardtable league tricks examples/class --out build/sample-league --games 20 --move-time 0.2

test: .venv/has-dev .venv/fresh-kernels
	$(BIN)/pytest -n 2 --dist worksteal

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One part alone: make bench ONLY=hands
bench: .venv/has-bench .venv/fresh-kernels
	$(BIN)/python -m benchmarks $(ONLY)

bench-strength: .venv/has-cardtable .venv/fresh-kernels
	$(BIN)/python -m benchmarks.strength

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-cardtable: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[$*]'
	touch $@

# Numba's cache does not notice an edit to a helper in another file.
.venv/fresh-kernels: $(KERNELS) | $(BIN)/python
	find src -name '*.nb[ic]' -delete
	touch $@
