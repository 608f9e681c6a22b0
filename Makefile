PYTHON ?= python3
VENV ?= .venv
# `make demo SEMANTIC=no` leaves out the embedding model.
SEMANTIC ?= yes
# `make test SLOW=yes` repeats three tests at full scale.
SLOW ?= no

BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed-semantic-$(SEMANTIC)

.PHONY: install demo test lint

install: $(INSTALLED)

demo: install
	@$(BIN)/python -m tests.demo

# Even on two cores, as some tests mostly wait.
test: install
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(if $(filter no,$(SLOW)),-m "not slow")

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(INSTALLED): pyproject.toml
	@$(PYTHON) -c 'import sys; sys.version_info < (3, 11) and sys.exit("tftriage needs Python 3.11 or later: try make PYTHON=python3.11")'
	$(PYTHON) -m venv $(VENV)
	$(BIN)/pip install --quiet --editable '.[dev]'
ifeq ($(SEMANTIC),yes)
	$(BIN)/pip install --quiet --editable '.[semantic]' || echo "Going on without the embedding model."
endif
	@touch $@
