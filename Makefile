PYTHON ?= python3
BIN := .venv/bin
BUILD = $(BIN)/python -m labkit_teach.building $@ $(CHAPTERS) $(PARAMETERS)
# Two workers already use both cores, so NumPy's own threads would only get in their way.
PYTEST := OMP_NUM_THREADS=1 $(BIN)/python -m pytest -q -n 2
BENCHES ?= metrics bootstrap coverage explorers chapters report grading site

.PHONY: help lab test test-slow test-all lint notebooks solutions colab termux site bench

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / {printf "make %-10s %s\n", $$1, $$2}' Makefile

lab: .venv/course.done ## Set up, and open your own copy of the course in JupyterLab; LAB_DIR=path picks its folder
	$(BIN)/labkit lab $(if $(LAB_DIR),"$(LAB_DIR)") --jupyter $(LAB_OPTIONS)

test: .venv/dev.done ## Run the tests, and rerun the notebooks against their saved outputs
	$(PYTEST) --dist worksteal tests
	$(PYTEST) --dist loadscope --nbval --nbval-current-env --nbval-cell-timeout 120 \
	  --nbval-sanitize-with tests/notebooks/nbval.cfg notebooks/*.ipynb

test-slow: .venv/dev.done ## Only the slow tests: browser, editions, installs, the grader's limits; they need Chromium, conda and Wine
	$(PYTEST) --dist worksteal -m slow tests

test-all: export LABKIT_FULL_TESTS = 1
test-all: test test-slow ## Both, with the long simulations and the editions at full size

lint: .venv/dev.done ## Run ruff and mypy, and lint the site's script; it needs npm
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/python -m labkit_teach.site.bundle

notebooks: .venv/dev.done ## Rebuild notebooks/ from notebooks/src; CHAPTERS="04 05" picks some
	$(BUILD)

solutions: .venv/dev.done ## Build the solved edition in build/solutions
	$(BUILD)

colab: .venv/dev.done ## Build the Colab edition in build/colab; REPO=owner/name adds badges
	$(BUILD) $(if $(REPO),--repo "$(REPO)")

termux: .venv/dev.done ## Build the Termux edition in build/termux
	$(BUILD)

site: .venv/dev.done ## Build the web site in build/site; it needs npm. CHAPTERS="04 05" picks some; REPO=owner/name links to Colab
	rm -rf build/site
	$(BIN)/labkit site --out build/site $(if $(CHAPTERS),--chapters "$(CHAPTERS)") $(if $(REPO),--repo "$(REPO)")

bench: .venv/dev.done .venv/peers.done ## Measure speed, memory and coverage; BENCHES=metrics picks one
	@status=0; for name in $(BENCHES); do \
	  $(BIN)/python -m tests.benchmarks.bench_$$name || status=1; done; exit $$status

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit("The course needs Python 3.11 or later: try make PYTHON=python3.12 lab" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/peers.done: tests/benchmarks/requirements.txt | $(BIN)/python
	$(BIN)/python -m pip install -q -r $<
	@touch $@

.venv/%.done: pyproject.toml | $(BIN)/python
	$(BIN)/python -m pip install --no-compile -e ".[$*]"
	@# pip would compile on one core. Some packages ship files that are not meant to compile.
	@$(BIN)/python -m compileall -qq -j 0 .venv/lib || true
	@touch $@
