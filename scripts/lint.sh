#!/usr/bin/env bash
# Static checks, in an environment that has the package and its lint extra.
set -euo pipefail
cd "$(dirname "$0")/.."

ruff check .
ruff format --check .
cython-lint src/hanoi_fast/_core.pyx src/hanoi_fast/_kernels/{,*/}*.pxi
mypy --strict
python -m mypy.stubtest hanoi_fast._core
