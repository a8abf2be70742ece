PYTHON ?= python3
BIN := .venv/bin
INSTALLED := .venv/installed

.PHONY: install demo test lint lock

install: $(INSTALLED)

# The lock overrides AllenNLP's caps, so pip must not resolve it again.
$(INSTALLED): requirements/lock.txt requirements/vectors.txt setup.py
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "needs Python 3.11 or later: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements/lock.txt --requirement requirements/vectors.txt
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

demo: $(INSTALLED)
	@$(BIN)/entpas analyze fixtures/japanese/demo.txt
	@$(BIN)/entpas ello fixtures/ello/demo.txt

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy

UV ?= uv
lock:
	$(UV) pip compile setup.py requirements/development.in --all-extras --override requirements/overrides.txt \
		--python-version 3.11 --universal --no-header --no-annotate --quiet --output-file requirements/lock.txt
