"""Build the compiled core. Everything else is in pyproject.toml."""

from glob import glob

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext


class OptimisedBuild(build_ext):
    """Ask for optimisation here, because CFLAGS replaces Python's own flags."""

    def build_extension(self, ext: Extension) -> None:
        ext.extra_compile_args = ["/O2" if self.compiler.compiler_type == "msvc" else "-O3"]
        super().build_extension(ext)


core = Extension(
    "hanoi_fast._core",
    ["src/hanoi_fast/_core.pyx"],
    include_dirs=["src/hanoi_fast/_kernels"],
    depends=glob("src/hanoi_fast/_kernels/*.h"),
)
setup(ext_modules=cythonize([core], build_dir="build"), cmdclass={"build_ext": OptimisedBuild})
