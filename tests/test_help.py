"""What `help` and editors show of each public name."""

import doctest
import inspect
import pickle
import typing

import pytest

import hanoi_fast
from hanoi_fast import draw, reference

METHODS = [name for name in dir(hanoi_fast.Solution) if not name.startswith("_")]
NAMES = [
    *hanoi_fast.__all__,
    *(f"Solution.{name}" for name in METHODS if callable(getattr(hanoi_fast.Solution, name))),
    *(f"draw.{name}" for name in draw.__all__),
]


def names_of(side):
    return {"draw": draw, **{name: getattr(side, name) for name in side.__all__}}


@pytest.mark.parametrize("name", NAMES)
def test_each_docstring_has_an_example_that_runs(side, name, monkeypatch):
    if name.endswith("to_arrow"):
        pytest.importorskip("pyarrow")
    monkeypatch.setenv("COLUMNS", "80")
    text = inspect.getdoc(eval(name, names_of(side)))
    assert "\nExamples\n--------\n" in text
    test = doctest.DocTestParser().get_doctest(text, names_of(side), name, None, 0)
    failed, attempted = doctest.DocTestRunner().run(test)
    assert attempted
    assert not failed


@pytest.mark.parametrize("name", NAMES)
def test_each_signature_is_short_and_its_hints_can_be_evaluated(side, name):
    public = eval(name, names_of(side))
    typing.get_type_hints(public.__init__ if name == "Solution" else public)
    if not inspect.isclass(public):
        signature = str(inspect.signature(public))
        assert len(signature) < 320
        assert "._" not in signature
        assert "Base" not in signature


def test_each_property_is_described():
    assert all(inspect.getdoc(getattr(hanoi_fast.Solution, name)) for name in METHODS)


def test_the_reference_has_the_version():
    assert reference.__version__ == hanoi_fast.__version__


@pytest.mark.parametrize("name", [name for name in NAMES if name.split(".")[-1].islower()])
def test_a_wrong_keyword_is_reported_under_the_public_name(side, name):
    function = eval(name, names_of(side))
    with pytest.raises(TypeError, match=rf"^{name.removeprefix('draw.')}\(\) got an unexpected"):
        function(tower="A")
    assert pickle.loads(pickle.dumps(function)) == function
