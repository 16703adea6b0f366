# shellcheck shell=bash
# Shared by the scripts that build the package afresh. They work in a folder that goes at exit.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export PIP_DISABLE_PIP_VERSION_CHECK=1

# A copy of the sources without build output, so that no stale object file is reused.
copy_sources() {
    mkdir "$1"
    tar -C "$root" --exclude='*.so' --exclude='*.egg-info' --exclude=__pycache__ -c \
        LICENSE MANIFEST.in ./*.md pyproject.toml setup.py \
        benchmarks docs examples scripts src tests | tar -C "$1" -x
}
cd "$root"
