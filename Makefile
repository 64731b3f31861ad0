PYTHON ?= python3
# Without bytecode files, every process that the tests start would compile the package again.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: lab setup test lint

lab:
	$(PYTHON) start.py $(ARGS)

setup:
	$(PYTHON) start.py --for-tests

test: setup
	.venv/bin/python -m course_lib.warm_up
	.venv/bin/python -m pytest -n auto --dist worksteal $(ARGS)

lint: setup
	.venv/bin/ruff check .
	.venv/bin/ruff format --check .
	.venv/bin/mypy
