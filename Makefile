PYTHON ?= python3
BIN := .venv/bin
PLAIN := .venv/plain
INSTALLED := .venv/installed

.PHONY: install demo test quick lint lock

install: $(INSTALLED)

# What running a model needs, and no more.
$(PLAIN): setup.py
	$(PYTHON) -m venv .venv
	test -e $(INSTALLED) || $(BIN)/python -m pip install --quiet --no-compile --editable .
	touch $@

# The lock overrides AllenNLP's caps, so pip must not resolve it again.
$(INSTALLED): requirements/lock.txt requirements/vectors.txt setup.py
	@$(PYTHON) -c 'import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 13) and "needs Python 3.11 or 3.12: make PYTHON=python3.11")'
	$(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet --no-deps --requirement requirements/lock.txt --requirement requirements/vectors.txt
	@# AllenNLP imports this whenever it is there, and it then tries to download NLTK's data.
	$(BIN)/python -m pip uninstall --quiet --quiet --yes allennlp-models
	$(BIN)/python -m pip install --quiet --no-deps --no-build-isolation --editable .
	touch $@

demo: $(PLAIN)
	@$(BIN)/entpas analyze fixtures/japanese/demo.txt
	@$(BIN)/entpas ello fixtures/ello/demo.txt --model ello_fast

test: $(INSTALLED)
	$(BIN)/pytest --numprocesses 2 --dist loadfile

# The tests that need no torch.
quick: $(INSTALLED)
	$(BIN)/pytest --quick

lint: $(INSTALLED)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/lint-imports
	$(BIN)/mypy

UV ?= uv
lock:
	$(UV) pip compile setup.py requirements/development.in --all-extras --override requirements/overrides.txt \
		--python-version 3.11 --universal --no-header --no-annotate --quiet --output-file requirements/lock.txt
