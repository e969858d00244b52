# make run    order a coffee from the ROS nodes; ARGS="model:=rules" passes launch arguments
# make check  run the linters and the quick tests
# make test   run the linters and all tests; ARGS="test/nodes -x" goes to pytest
# make install  only build .venv, with all that the tests need
# make reference  write the generated pages of docs/reference afresh
# make pins   write constraints.txt afresh, after a change of dependencies

VENV := .venv
BIN := $(VENV)/bin
EXTRAS := ros,web,speech,llm,postgres,cluster,plots,dev
AXE := axe-core@4.14.1
SUPPORTED := import sys; sys.exit(not (3, 10) <= sys.version_info[:2] <= (3, 12))
PYTHON ?= $(shell for python in python3 python3.12 python3.11 python3.10; do \
	$$python -c '$(SUPPORTED)' 2>/dev/null && echo $$python && break; done)

# The install is editable, so Python and config/ are live. These are compiled or copied.
# The msg folder itself is listed so that deleting a message counts as a change.
BUILT_FROM := pyproject.toml constraints.txt setup.py CMakeLists.txt package.xml msg \
	$(wildcard msg/*.msg launch/*.py scripts/node scripts/*.cmake)

# A sourced ROS install would mix its libraries with the wheels'.
ifdef ROS_DISTRO
unexport AMENT_PREFIX_PATH CMAKE_PREFIX_PATH LD_LIBRARY_PATH PYTHONPATH ROS_DISTRO
endif

# Python compiles a module as it is first imported, which spares compiling those that never are.
unexport PYTHONDONTWRITEBYTECODE

INSTALL := $(BIN)/uv pip install --python $(BIN)/python --constraint constraints.txt
comma := ,
USERS_EXTRAS := $(filter-out dev,$(subst $(comma), ,$(EXTRAS)))
# Launch arguments that may need torch or an extra beyond `ros`.
NEED_MORE := model:=% device:=cuda speech:=% voice:=% database:=postgres% study:=% bag:=%
NEEDED := $(if $(filter $(NEED_MORE),$(filter-out model:=rules model:=hybrid,$(ARGS))),extras,robot)
NEEDED += $(if $(filter input:=camera,$(ARGS)),camera)
QUICK_TESTS := test/dialogue test/domain test/english test/files test/test_docs.py

.PHONY: run install check test lint pins reference

run: $(addprefix $(VENV)/,$(NEEDED))
	$(if $(filter model:=rules,$(ARGS)),,@$(BIN)/barista models download --no-speech)
	@$(BIN)/barista up $(ARGS)

install: $(VENV)/installed
	@# For use outside make, where Python may be told to keep no bytecode. A few files never compile.
	@echo "Compiling bytecode."
	@$(BIN)/python -m compileall -qq -j0 barista_dialogue $(VENV)/lib/python3* || true

check: lint
	$(BIN)/pytest --numprocesses 2 -m "not sweep" $(QUICK_TESTS) $(ARGS)

test: $(VENV)/installed
	@$(MAKE) --no-print-directory --jobs 2 lint $(VENV)/$(AXE) $(VENV)/collected
	@# The live tests often wait, so there are more workers than a small computer has cores.
	$(BIN)/pytest --numprocesses 3 --dist worksteal $(ARGS)

lint: $(VENV)/installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	@# import-linter needs Python 3.11.
	if [ -x $(BIN)/lint-imports ]; then $(BIN)/lint-imports --no-logo; fi

reference: $(VENV)/installed
	$(BIN)/python scripts/reference.py

pins: | $(BIN)/uv
	$(BIN)/uv pip compile pyproject.toml --quiet --all-extras --universal --python-version 3.10 \
		--no-annotate --custom-compile-command "make pins" --output-file constraints.txt

# Compiles what the tests import while mypy leaves a core free. Each worker would do it for itself.
$(VENV)/collected: $(VENV)/installed
	@$(BIN)/pytest --collect-only > /dev/null 2>&1 || true
	@touch $@

# The browser tests' check of accessibility, which is skipped where there is no npm.
$(VENV)/$(AXE): | $(BIN)/pip
	if command -v npm; then npm install --silent --prefix $(VENV) --no-save --ignore-scripts $(AXE) && touch $@; fi

$(BIN)/pip:
	@[ -n "$(PYTHON)" ] || { echo "Python 3.10, 3.11 or 3.12 is needed. Install one (sudo apt install" \
		"python3.12-venv python3.12-dev, or uv python install 3.12), or name it: make PYTHON=..."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		{ echo "Python's venv module is missing. Try: sudo apt install $(PYTHON)-venv"; exit 1; }
	$(PYTHON) -m venv $(VENV)

$(BIN)/uv: | $(BIN)/pip
	$(BIN)/pip install --quiet --no-compile --constraint constraints.txt uv

# The default robot runs its networks with ONNX Runtime, so it needs neither torch nor transformers.
$(VENV)/robot: $(BUILT_FROM) | $(BIN)/uv
	@$(BIN)/python scripts/check_tools.py
	@echo "Installing the robot into $(VENV), and compiling its ROS messages."
	@printf '%s\n' torch transformers > $(VENV)/left-out.txt
	$(INSTALL) --excludes $(VENV)/left-out.txt --reinstall-package barista_dialogue --editable ".[ros]"
	@touch $@

$(VENV)/extras: $(VENV)/robot
	@echo "Installing torch and the extras."
	@# Unlike uv, pip takes the build of torch that it is configured with, such as one for the CPU.
	$(BIN)/pip install --no-compile --no-deps --constraint constraints.txt torch
	$(INSTALL) --requirements pyproject.toml $(addprefix --extra ,$(USERS_EXTRAS))
	@touch $@

# The `camera` extra, but with a build of dlib that needs no compiling.
$(VENV)/camera: $(VENV)/robot
	$(INSTALL) av Pillow dlib-bin
	@touch $@

$(VENV)/installed: $(VENV)/extras
	@echo "Installing the developers' tools."
	$(INSTALL) --requirements pyproject.toml --extra dev
	@touch $@
