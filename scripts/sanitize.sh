#!/usr/bin/env bash
# Run the tests that reach a kernel under ASan and UBSan, on the streaming path and on the portable
# one. It needs Linux and gcc. Arguments go to pytest, in place of that choice of tests.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv -g"
paths="streaming portable"
[ "$(uname -m)" = x86_64 ] || paths=portable
for path in $paths; do copy_sources "$work/$path"; done
python3 -m venv "$work/env"

# The paths differ in how they copy, and in how a search visits a block.
differing=(tests/kernels tests/fast/test_{fill,search}.py)
others=(tests/interface tests/system/test_safety.py tests/checking/test_check.py
    tests/reading/test_reader.py)
tests=("${differing[@]}" "${others[@]}")

for path in $paths; do
    echo "== sanitizers, $path path"
    flags=$sanitizers streaming=1
    [ "$path" = streaming ] || flags="$sanitizers -DHANOI_PORTABLE" streaming=0
    [ $# -eq 0 ] || tests=("$@")
    CFLAGS=$flags LDFLAGS=$sanitizers "$work/env/bin/pip" install -q "$work/${path}[test]"
    grep -q __asan_report "$work"/env/lib/*/site-packages/hanoi_fast/_core.*.so
    # CPython leaves memory to the end of the process, so the tests look for leaks themselves.
    LD_PRELOAD=$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
        PYTHONMALLOC=malloc HANOI_EXPECT_STREAMING=$streaming \
        "$work/env/bin/pytest" -q --capture=sys -p no:cacheprovider \
        -k "not [reference" "${tests[@]}" # that side reaches no kernel
    tests=("${differing[@]}")
done
