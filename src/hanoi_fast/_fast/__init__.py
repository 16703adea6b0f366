"""The side that runs on the compiled core."""

from importlib import import_module

try:
    import_module("hanoi_fast._core")
except ImportError as error:
    raise ImportError(
        f"hanoi_fast cannot load its compiled core ({error}). Install a wheel, or run "
        "'pip install .' in a clone, with a C compiler. hanoi_fast.reference offers the same "
        "interface without the core.",
        name="hanoi_fast._core",
    ) from error
