"""The two engines have one interface, and the reference stands alone."""

import pickle

import pytest
from support import run_python

import hanoi_fast
from hanoi_fast import reference
from hanoi_fast._model.lazy import LazyModule


def test_the_functions_pickle_by_a_public_path(side):
    for name in side.__all__:
        data = pickle.dumps(getattr(side, name))
        assert pickle.loads(data) == getattr(side, name)
        assert b"_api" not in data


def test_a_pool_of_processes_takes_the_functions(side):
    code = f"""
from multiprocessing import get_context
from {side.__name__} import hanoi
with get_context("spawn").Pool(1) as pool:
    print(*map(len, pool.map(hanoi, range(4))))
"""
    assert run_python(code).split() == ["0", "1", "3", "7"]


def test_a_small_call_imports_only_what_it_uses():
    code = """
import sys, hanoi_fast
hanoi_fast.hanoi(3)
print(*{name.split(".")[1] for name in sys.modules if name.startswith("hanoi_fast.")})
"""
    loaded = set(run_python(code).split())
    assert loaded == {"_api", "_core", "_engine", "_fast", "_model", "_system"}


def test_the_reference_works_with_the_core_blocked():
    printed = run_python(
        """
import sys
sys.modules["hanoi_fast._core"] = None
from hanoi_fast import Move, reference
s = reference.solve(3)
assert reference.hanoi(3) == list(s) and s.to_numpy().shape == (7, 3)
assert not [name for name in sys.modules if name.startswith("hanoi_fast._fast")]
try:
    from hanoi_fast import solve
except ImportError as error:
    print(error)
"""
    )
    assert "cannot load its compiled core" in printed
    assert "pip install" in printed


def test_numpy_is_imported_only_for_arrays():
    printed = run_python(
        """
import sys
from hanoi_fast import hanoi, solve
solve(3).fill(bytearray(21)), hanoi(3)
print("numpy" in sys.modules)
solve(3).to_numpy()
print("numpy" in sys.modules)
"""
    )
    assert printed.split() == ["False", "True"]


def test_dir_lists_the_public_names_alone():
    def public(module):
        return {name for name in dir(module) if not name.startswith("__")}

    assert public(hanoi_fast) == {*hanoi_fast.__all__, "draw", "reference"}
    assert public(reference) == set(reference.__all__)


def test_a_patch_reaches_a_module_that_loads_late_or_is_an_error():
    code = """
from hanoi_fast._fast import states, write
print(type(states).__name__, type(write).__name__)
"""
    assert run_python(code).split() == ["module", "module"]
    with pytest.raises(AttributeError, match="only stands for json"):
        LazyModule("json").dumps = None
