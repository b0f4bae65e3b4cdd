PYTHON ?= python3
BIN := .venv/bin
# The pinned Numba has no wheels for Intel Macs.
PINS := $(if $(filter Darwin-x86_64,$(shell uname -s)-$(shell uname -m)),,-c constraints.txt)
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check $(PINS)
WINDOWS := $(CURDIR)/build/windows
IN_FIREFOX := browser page_night page_poker page_seats page_stepping page_taps real_hands watch

.PHONY: run test test-long test-firefox test-lowest test-windows lint bench bench-strength

run: .venv/has-cardtable
	$(BIN)/cardtable match tricks examples/counting_bot.py heuristic random --games 600
	rm -rf build/sample-league
	$(BIN)/cardtable league tricks examples/class --out build/sample-league --games 20 --move-time 0.2

# Many tests start the command, and where Python may not write bytecode each would compile it anew.
test: .venv/has-dev
	$(BIN)/python -m compileall -q src
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal -m "not long"

test-long: .venv/has-dev
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -n 2 --dist worksteal -m long

# On the lowest version of each dependency that pyproject.toml allows.
test-lowest: .venv/has-dev
	$(INSTALL) uv
	$(BIN)/uv venv --quiet --clear --python $(BIN)/python build/lowest
	$(BIN)/uv pip compile --quiet --no-deps --resolution lowest-direct --extra rl --extra cluster \
		pyproject.toml -o build/lowest/constraints.txt
	$(BIN)/uv pip install --quiet --python build/lowest -c build/lowest/constraints.txt -e '.[dev]'
	build/lowest/bin/pytest -n 2 --dist worksteal

# Needs firefox-esr or firefox. Playwright 1.66 sends a command that Firefox 153 does not know.
test-firefox: .venv/has-dev build/firefox/playwright
	PYTHONPATH=$(CURDIR)/build/firefox CARDTABLE_BROWSER=firefox CARDTABLE_REQUIRE_BROWSER=1 \
		$(BIN)/pytest $(addprefix tests/web/test_,$(addsuffix .py,$(IN_FIREFOX)))

build/firefox/playwright: | $(BIN)/python
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --target $(@D) playwright==1.60.0

# Needs Debian's wine, wine64 and binutils on x86-64, and micromamba.
test-windows: .venv/has-dev $(WINDOWS)/ready
	CARDTABLE_WINDOWS=$(WINDOWS) $(BIN)/pytest tests/windows

lint: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# One part alone: make bench ONLY=hands
bench: .venv/has-bench
	$(BIN)/python -m benchmarks $(ONLY)

bench-strength: .venv/has-cardtable
	$(BIN)/python -m benchmarks.strength
	$(BIN)/python -m benchmarks.holdem

$(BIN)/python:
	$(PYTHON) -m venv .venv

.venv/has-cardtable: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e .
	touch $@

.venv/has-%: pyproject.toml constraints.txt | $(BIN)/python
	$(INSTALL) -e '.[$*]'
	touch $@

# pip reads markers as Linux would, so the packages that only Windows needs are named here.
$(WINDOWS)/ready: pyproject.toml constraints.txt | .venv/has-dev
	rm -rf $(WINDOWS)
	micromamba create --quiet --yes --prefix $(WINDOWS)/python --platform win-64 \
		--override-channels --channel conda-forge python=3.11
	$(INSTALL) --platform win_amd64 --python-version 3.11 --only-binary=:all: --no-compile \
		--target $(WINDOWS)/python/Lib/site-packages . colorama pywin32 wasmtime componentize-py
	ld -m i386pep --shared --entry 0 -o $(WINDOWS)/python/bcryptprimitives.dll \
		tests/windows/bcryptprimitives.def
	WINEPREFIX=$(WINDOWS)/wine WINEDEBUG=-all wine winecfg -v win10
	WINEPREFIX=$(WINDOWS)/wine WINEDEBUG=-all wine reg add 'HKCU\Software\Wine\DllOverrides' \
		/v ucrtbase /d native,builtin /f
	touch $@
