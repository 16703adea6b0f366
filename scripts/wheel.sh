#!/usr/bin/env bash
# Build the sdist, and from it a manylinux wheel, into dist/. Then use the wheel as a user with no
# compiler would, and run those of the sdist's tests that depend on how it was built. For Linux.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

copy_sources "$work/sources"
cd "$work"
python3 -m venv tools
tools/bin/pip install -q auditwheel build patchelf twine
tools/bin/python -m build --outdir built sources >build.log 2>&1 || { cat build.log; exit 1; }
PATH="$work/tools/bin:$PATH" auditwheel repair --strip --wheel-dir dist built/*.whl
cp built/*.tar.gz dist/
tools/bin/twine check --strict dist/*

tools/bin/python - dist/*.whl dist/*.tar.gz <<'PYTHON'
import re, sys, tarfile, zipfile

wheel, sdist = zipfile.ZipFile(sys.argv[1]).namelist(), tarfile.open(sys.argv[2]).getnames()
assert "manylinux" in sys.argv[1]
assert {"hanoi_fast/py.typed", "hanoi_fast/_core.pyi"} <= set(wheel)
assert [name for name in wheel if name.startswith("hanoi_fast/_core.") and name.endswith(".so")]
assert not [name for name in wheel if name.endswith((".c", ".h", ".pyx", ".pxi")) or "test" in name]
assert not [name for name in sdist if name.endswith(("_core.c", ".so"))]
page = zipfile.ZipFile(sys.argv[1]).read(next(name for name in wheel if "METADATA" in name))
assert b"## Limits" in page and not re.search(rb"\]\((?!https:)", page)
assert b"pip install hanoi-fast" in page and not re.search(rb"not on PyPI|has been built|\]\(docs/|<!--", page)
PYTHON

python3 -m venv user
ln -s "$(command -v head)" "$(command -v tail)" user/bin/ # the docs' examples pipe into them
as_user() { env PATH="$work/user/bin" CC=no-compiler "$@"; }
wheel=$(echo "$work"/dist/*.whl)
as_user pip install -q --only-binary :all: "${wheel}[test]"
as_user hanoi-fast --version
tar -xzf dist/*.tar.gz
cd hanoi_fast-*/
rm -r src
as_user pytest -q --collect-only >/dev/null # the sdist has all that its tests import
as_user pytest -q -m slow                   # the main job: every move of n = 30
as_user pytest -q -m 'not slow and not timing' tests/{kernels,cli,system} tests/test_*.py

mkdir -p "$root/dist"
cp "$work"/dist/* "$root/dist/"
