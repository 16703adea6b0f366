#!/usr/bin/env bash
# Run the tests on other interpreters, and the kernels' tests on aarch64 under qemu.
#
#     scripts/platforms.sh [3.10] [newest] [3.14t] [aarch64]
#
# It needs x86-64 Linux and micromamba. For aarch64, also Debian's gcc-aarch64-linux-gnu,
# libc6-dev-arm64-cross and qemu-user.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

conda_python() { micromamba create -y -q -c conda-forge -p "$work/$target" "$@" >/dev/null; }

natively() {
    conda_python "$1" pip
    copy_sources "$work/$target-sources"
    "$work/$target/bin/python" -m pip install -q --root-user-action ignore "$work/$target-sources[test]"
    "$work/$target/bin/python" -VV
    "$work/$target/bin/python" -m pytest -q
}

emulated() {
    local version=3.12 prefix=$work/$target
    local packages=$prefix/lib/python$version/site-packages
    conda_python --platform linux-aarch64 "python=$version"
    python3 -m venv "$work/host"
    "$work/host/bin/pip" install -q cython
    "$work/host/bin/pip" install -q --target "$packages" --python-version $version \
        --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64 --only-binary :all: \
        hypothesis numpy pytest
    copy_sources "$work/$target-sources"
    cp -r "$work/$target-sources/src/hanoi_fast" "$packages/"
    "$work/host/bin/cython" src/hanoi_fast/_core.pyx -o "$work/_core.c"
    aarch64-linux-gnu-gcc -O3 -shared -fPIC -I"$prefix/include/python$version" \
        -Isrc/hanoi_fast/_kernels "$work/_core.c" -o "$packages/hanoi_fast/_core.so"
    HANOI_EXPECT_STREAMING=0 qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix/bin/python$version" \
        -m pytest -q tests/test_{kernels,fill,formats,states,check}.py
}

[ $# -gt 0 ] || set -- 3.10 newest 3.14t aarch64
for target in "$@"; do
    echo "== $target"
    case $target in
        newest) natively python ;;
        aarch64) emulated ;;
        *t) natively "python=${target%t}.*=*_cp${target/./}" ;;
        *) natively "python=$target" ;;
    esac
done
