"""Build the compiled core and the page for PyPI. Everything else is in pyproject.toml."""

import re
import sys
from glob import glob
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class OptimisedBuild(build_ext):
    """Ask for optimisation here, because CFLAGS replaces Python's own flags."""

    def build_extension(self, ext: Extension) -> None:
        ext.extra_compile_args = ["/O2" if self.compiler.compiler_type == "msvc" else "-O3"]
        if sys.platform == "linux":  # before glibc 2.34, threads have a library of their own
            ext.extra_link_args = ["-pthread"]
        super().build_extension(ext)


def page_for_pypi() -> str:
    """The README without what holds only in a clone. The manual needs the repository's address."""
    page = Path("README.md").read_text("utf-8")
    page = re.sub(r"(?s)<!-- in a clone -->.*?<!-- end -->\n+", "", page)
    page = re.sub(r"(?s)<!-- on PyPI\n(.*?)-->\n", r"\1", page)
    project = Path("pyproject.toml").read_text("utf-8")
    address = re.search(r'(?m)^\[project\.urls\]\s+[^=\[]+=\s*"(.*?)/?"', project)
    page = re.sub(r"(?s)<!-- with links -->\n(.*?)<!-- end -->\n", r"\1" if address else "", page)
    if address:
        page = re.sub(r"\]\((?!https:)", f"]({address[1]}/blob/HEAD/", page)
    return page


core = Extension(
    "hanoi_fast._core",
    ["src/hanoi_fast/_core.pyx"],
    include_dirs=["src/hanoi_fast/_kernels"],
    depends=glob("src/hanoi_fast/_kernels/**/*.h", recursive=True),
)
setup(
    ext_modules=cythonize([core], build_dir="build"),
    cmdclass={"build_ext": OptimisedBuild},
    long_description=page_for_pypi(),
    long_description_content_type="text/markdown",
)
