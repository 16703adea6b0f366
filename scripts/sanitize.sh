#!/usr/bin/env bash
# Run the tests under ASan and UBSan, on the streaming path and on the portable one. It needs
# Linux and gcc. Arguments go to pytest.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

python3 -m venv "$work/env"
sanitizers="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-wrapv -g"
paths="streaming portable"
[ "$(uname -m)" = x86_64 ] || paths=portable

for path in $paths; do
    echo "== sanitizers, $path path"
    flags=$sanitizers streaming=1
    [ "$path" = streaming ] || flags="$sanitizers -DHANOI_PORTABLE" streaming=0
    copy_sources "$work/$path"
    CFLAGS=$flags LDFLAGS=$sanitizers "$work/env/bin/pip" install -q "$work/${path}[test]"
    grep -q __asan_report "$work"/env/lib/*/site-packages/hanoi_fast/_core.*.so
    # CPython leaves memory to the end of the process, so the tests look for leaks themselves.
    LD_PRELOAD=$(gcc -print-file-name=libasan.so) ASAN_OPTIONS=detect_leaks=0 \
        PYTHONMALLOC=malloc HANOI_EXPECT_STREAMING=$streaming \
        "$work/env/bin/pytest" -q --capture=sys "$@"
done
