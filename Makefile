PYTHON = python3
HOST = 127.0.0.1
PORT ?= 8000
BIN = .venv/bin
# Formats CSS and JavaScript. Only lint and format need it, and so Node.
BIOME = npx --yes @biomejs/biome@2.4.10

.PHONY: run test test-quick lint format pins

run: .venv/requirements.txt
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: .venv/requirements-dev.txt
	$(BIN)/python -m pytest -n auto --maxprocesses 4 --dist worksteal $(ARGS)

test-quick:
	$(MAKE) test ARGS='-m "not browser and not slow" --no-migrations $(ARGS)'

lint: .venv/requirements-dev.txt
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/djlint --check templates
	$(BIOME) format
	$(BIN)/python .ci/line_lengths.py
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/python manage.py makemigrations --check --dry-run

format: .venv/requirements-dev.txt
	$(BIN)/ruff format
	$(BIOME) format --write
	$(BIN)/djlint --reformat --quiet --warn templates

# After a change to the dependencies in pyproject.toml. Needs uv.
pins:
	uv pip compile -q --universal --no-header --no-annotate --python-version 3.11 pyproject.toml -o requirements.txt
	uv pip compile -q --universal --no-header --no-annotate --python-version 3.11 pyproject.toml --extra dev \
		-c requirements.txt -o requirements-dev.txt

# The copy records what was installed, so that new pins are installed too.
.venv/%.txt: %.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	@cp $< $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and \
		"Magranax needs Python 3.11 or later. Name one: make run PYTHON=python3.12")'
	@$(PYTHON) -c 'import sys; sys.exit(sys.maxsize < 2**32 and \
		"Magranax needs a 64-bit system, and a 64-bit Python.")'
	$(PYTHON) -m venv .venv
