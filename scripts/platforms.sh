#!/usr/bin/env bash
# Run the tests on other interpreters and systems, and compile the core for those that cannot be run.
#
#     scripts/platforms.sh [TARGET ...]
#
#     oldest    CPython 3.10, with the lowest version of each dependency that is declared
#     newest    the newest CPython; 3.14t, or any other version, is that one
#     musl      CPython 3.11 built on musl. Needs Debian's musl-tools and libffi-dev.
#     aarch64   the kernels' tests under qemu. Needs gcc-aarch64-linux-gnu, libc6-dev-arm64-cross
#               and qemu-user.
#     windows   under Wine. Needs wine, wine64 and gcc-mingw-w64-x86-64-win32.
#     macos     only compiled and linked, by zig, for Intel and Arm
#     msvc      only the headers' branches for MSVC, compiled by clang in its manner
#
# It needs Debian on x86-64, and micromamba.
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

conda_python() { micromamba create -y -q -c conda-forge -p "$work/$target" "$@" >/dev/null; }

# natively PYTHON PIP_ARGUMENT...
natively() {
    conda_python "$1" pip
    copy_sources "$work/$target-sources"
    "$work/$target/bin/python" -m pip install -q --root-user-action ignore \
        "$work/$target-sources[test]" "${@:2}"
    "$work/$target/bin/python" -VV
    "$work/$target/bin/python" -m pytest -q
}

oldest() {
    # Each "name>=version" of pyproject.toml as "name==version.*", also for the build.
    grep -oE '"[A-Za-z]+>=[0-9.]+"' pyproject.toml | tr -d '"' |
        sed -E 's/>=([0-9]+)$/>=\1.0/; s/>=/==/; s/$/.*/' >"$work/oldest.txt"
    cat "$work/oldest.txt"
    PIP_CONSTRAINT=$work/oldest.txt PIP_BUILD_CONSTRAINT=$work/oldest.txt \
        natively python=3.10 pyarrow polars
}

# The core as $work/_core.c, and tools that run on this machine.
translate() {
    [ ! -e "$work/_core.c" ] || return 0
    python3 -m venv "$work/host"
    "$work/host/bin/pip" install -q cython ziglang
    "$work/host/bin/cython" src/hanoi_fast/_core.pyx -o "$work/_core.c"
}

# install_for PYTHON_VERSION PACKAGES PIP_FLAG...: our package and its tests' needs in another
# platform's folder PACKAGES, but for the core.
install_for() {
    translate
    "$work/host/bin/pip" install -q --target "$2" --python-version "$1" --only-binary :all: \
        "${@:3}" colorama hypothesis numpy pytest rich webencodings
    copy_sources "$work/$target-sources"
    cp -r "$work/$target-sources/src/hanoi_fast" "$2/"
}

debian_sources() (
    mkdir -p "$work"/apt/{lists/partial,parts}
    cd "$work/apt"
    echo "deb-src http://deb.debian.org/debian bookworm main" >sources.list
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$PWD/sources.list" -o "Dir::Etc::SourceParts=$PWD/parts"
        -o "Dir::State::Lists=$PWD/lists" -o "Dir::Cache=$PWD" -o APT::Sandbox::User="$(id -un)")
    "${apt[@]}" update
    for package in "$@"; do
        "${apt[@]}" source --download-only "$package"
        mkdir "$work/$package"
        tar -xf "$package"_*.orig.tar.*[z2] -C "$work/$package" --strip-components 1
    done
)

build_python_on_musl() (
    export CC=$1/bin/cc
    mkdir -p "$1"/{bin,include,lib}
    # CPython's build asks the compiler for its platform, and musl-gcc would name glibc's.
    cat >"$CC" <<SHELL
#!/bin/sh
case \$1 in *-print-multiarch) exec echo x86_64-linux-musl ;; esac
exec musl-gcc -I$1/include -L$1/lib "\$@"
SHELL
    chmod +x "$CC"
    cp /usr/include/x86_64-linux-gnu/ffi*.h "$1/include"
    cp /usr/lib/x86_64-linux-gnu/libffi_pic.a "$1/lib/libffi.a"
    cd "$work/zlib"
    CFLAGS="-O2 -fPIC" ./configure --static --prefix "$1"
    make install
    cd "$work/python3.11"
    OPT="-O1 -DNDEBUG -fwrapv" CPPFLAGS=-I$1/include LDFLAGS=-L$1/lib PKG_CONFIG=false \
        ./configure --prefix "$1" --without-ensurepip --disable-test-modules
    make -j"$(nproc)"
    make install
)

on_musl() {
    local prefix=$work/$target
    local packages=$prefix/lib/python3.11/site-packages
    debian_sources python3.11 zlib
    build_python_on_musl "$prefix" >"$work/log" 2>&1 || { tail -n 40 "$work/log"; exit 1; }
    # The newest NumPy needs a newer musl than Debian has.
    install_for 3.11 "$packages" --platform musllinux_1_1_x86_64 --platform musllinux_1_2_x86_64 \
        "numpy<2"
    "$prefix/bin/cc" -O3 -shared -fPIC -I"$prefix/include/python3.11" -Isrc/hanoi_fast/_kernels \
        "$work/_core.c" -o "$packages/hanoi_fast/_core.so"
    printf '#!/bin/sh\nexec %s -m hanoi_fast "$@"\n' "$prefix/bin/python3" >"$prefix/bin/hanoi-fast"
    chmod +x "$prefix/bin/hanoi-fast"
    "$prefix/bin/python3" -VV
    "$prefix/bin/python3" -m pytest -q
}

emulated() {
    local prefix=$work/$target
    local packages=$prefix/lib/python3.12/site-packages
    conda_python --platform linux-aarch64 python=3.12
    install_for 3.12 "$packages" --platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64
    aarch64-linux-gnu-gcc -O3 -shared -fPIC -I"$prefix/include/python3.12" \
        -Isrc/hanoi_fast/_kernels "$work/_core.c" -o "$packages/hanoi_fast/_core.so"
    HANOI_EXPECT_STREAMING=0 qemu-aarch64 -L /usr/aarch64-linux-gnu "$prefix/bin/python3.12" \
        -m pytest -q tests/kernels tests/fast/test_fill.py tests/checking/test_check.py \
        tests/interface/test_{formats,states}.py
}

under_wine() (
    prefix=$work/$target
    packages=$prefix/Lib/site-packages
    conda_python --platform win-64 python=3.12
    install_for 3.12 "$packages" --platform win_amd64
    rm "$prefix/DLLs/_wmi.pyd" # it needs more than Wine has
    x86_64-w64-mingw32-gcc -O3 -shared -DMS_WIN64= -I"$prefix/include" -Isrc/hanoi_fast/_kernels \
        "$work/_core.c" "$prefix/python312.dll" -o "$packages/hanoi_fast/_core.pyd"
    export WINEPREFIX=$work/wine WINEDEBUG=-all WINEPATH="Z:$prefix/Library/bin"
    export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe=;ucrtbase=n,b'
    wine winecfg -v win10
    true | wine "$prefix/python.exe" -m pytest -q 2>&1 | cat # its standard streams must be pipes
    wineserver --wait
)

zig() { "$work/host/bin/python" -m ziglang "$@"; }

for_macos() {
    translate
    CONDA_OVERRIDE_OSX=11.0 conda_python --platform osx-arm64 --no-deps python=3.12
    for processor in aarch64 x86_64; do
        zig cc -target "$processor-macos" -O1 -Wall -Werror -shared -undefined dynamic_lookup \
            -I"$work/$target/include/python3.12" -Isrc/hanoi_fast/_kernels "$work/_core.c" \
            -o "$work/_core.$processor.so"
        echo "compiled and linked for $processor"
    done
}

for_msvc() {
    translate
    mkdir "$work/$target"
    cat >"$work/$target/string.h" <<'C'
#include <stddef.h>
void *memcpy(void *, const void *, size_t);
void *memset(void *, int, size_t);
C
    cat >"$work/$target/headers.c" <<'C'
#ifdef __GNUC__
#error "these are not the branches for MSVC"
#endif
#include "moves/processor.h"
#include "moves/wide.h"
#include "search/blocks.h"
int use(hanoi_writer *writer, hanoi_masks *masks, hanoi_block *block, uint64_t *words)
{
    hanoi_put(writer, writer->line, 1);
    hanoi_end(writer);
    hanoi_cpuid(0, 0, (uint32_t *)words);
    hanoi_count(block, 1, words);
    return hanoi_visit(masks, block, 1, words) + hanoi_highest_bit(*words);
}
C
    local builtin_headers=("$work"/host/lib/*/site-packages/ziglang/lib/include)
    for processor in aarch64 x86_64; do
        zig clang --target="$processor-pc-windows-msvc" -ffreestanding -O2 -Wall -Werror -c \
            -isystem "${builtin_headers[0]}" -I"$work/$target" -Isrc/hanoi_fast/_kernels \
            "$work/$target/headers.c" -o "$work/$target/$processor.obj"
        echo "compiled for $processor"
    done
}

[ $# -gt 0 ] || set -- oldest newest 3.14t musl aarch64 windows macos msvc
for target in "$@"; do
    echo "== $target"
    case $target in
        newest) natively python ;;
        oldest) oldest ;;
        musl) on_musl ;;
        macos) for_macos ;;
        msvc) for_msvc ;;
        aarch64) emulated ;;
        windows) under_wine ;;
        *t) natively "python=${target%t}.*=*_cp${target/./}" ;;
        *) natively "python=$target" ;;
    esac
done
