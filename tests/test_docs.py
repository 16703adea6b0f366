"""Every example in the README, in docs/ and in examples/ runs."""

import doctest
import importlib.util
import os
import re
import runpy
import subprocess
import sys
import sysconfig
from pathlib import Path

import numpy as np
import pytest
from support import posix_only

from hanoi_fast import best_actions, draw, solve

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def pages_with(language):
    pattern = re.compile(rf"^```{language}\n(.*?)^```", re.DOTALL | re.MULTILINE)
    found = {page.name: pattern.findall(page.read_text("utf-8")) for page in PAGES}
    return [pytest.param("\n".join(blocks), id=name) for name, blocks in found.items() if blocks]


@pytest.mark.parametrize("examples", pages_with("pycon"))
def test_python_examples(examples, tmp_path, monkeypatch):
    for extra in re.findall(r"import (duckdb|pandas|polars|pyarrow)", examples):
        pytest.importorskip(extra)
    monkeypatch.chdir(tmp_path)
    test = doctest.DocTestParser().get_doctest(examples, {}, "page", None, 0)
    failed, attempted = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(test)
    assert attempted
    assert not failed


@posix_only
@pytest.mark.parametrize("examples", pages_with("console"))
def test_shell_examples(examples, tmp_path):
    path = sysconfig.get_path("scripts") + os.pathsep + os.environ["PATH"]
    for example in re.split(r"^\$ ", examples, flags=re.MULTILINE)[1:]:
        command, _, expected = example.partition("\n")
        done = subprocess.run(
            f"exec 2>&1; {command}",
            shell=True,
            cwd=tmp_path,
            env={**os.environ, "PATH": path},
            stdout=subprocess.PIPE,
            encoding="utf-8",
        )
        assert done.stdout.rstrip() == expected.rstrip(), command


def test_links_lead_somewhere():
    for page in [*PAGES, ROOT / "CONTRIBUTING.md", ROOT / "CHANGELOG.md"]:
        for name, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / name if name else page
            assert target.exists(), (page.name, name)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
                anchors = [re.sub(r"[^\w -]", "", each).replace(" ", "-") for each in headings]
                assert anchor in anchors, (page.name, name, anchor)


def test_the_readmes_animation_is_current():
    assert (ROOT / "docs/hanoi.svg").read_text("utf-8") == draw.svg(solve(4))


@pytest.mark.skipif(not importlib.util.find_spec("distributed"), reason="needs the examples extra")
def test_two_dask_workers_match_one_process(tmp_path):
    command = [sys.executable, ROOT / "examples/dask_shards.py", "20", tmp_path / "s", "300000"]
    printed = subprocess.check_output(command, text=True, timeout=300)
    moves = solve(20).to_numpy()
    assert printed.split()[-3:] == list(map(str, np.bincount(moves[:, 2])))
    shards = [np.load(tmp_path / "s" / f"{i}.npy") for i in range(4)]
    assert np.array_equal(np.concatenate(shards), moves)


@pytest.mark.filterwarnings("ignore:.*not having a spec")
def test_the_gymnasium_example(capsys):
    checker = pytest.importorskip("gymnasium.utils.env_checker")
    example = runpy.run_path(str(ROOT / "examples/gym_env.py"), run_name="__main__")
    assert "solved 1000 of 1000" in capsys.readouterr().out
    for puzzle in {}, {"pegs": 4, "rule": "cyclic"}:
        checker.check_env(example["HanoiEnv"](**puzzle))
    seen, rewards, solved, _, _ = example["envs"].step(example["envs"].action_space.sample())
    assert seen in example["envs"].observation_space
    assert not rewards.any()
    assert not solved.any()

    envs = example["HanoiVectorEnv"](3, max_episode_steps=2)
    before, _ = envs.reset(seed=0)
    envs.step([0, 0, 0])
    after, infos = envs.reset(options={"reset_mask": np.array([False, True, False])})
    assert np.array_equal(after[::2, 1], before[::2, 1])
    assert infos["_action_mask"].tolist() == [False, True, False]
    assert envs.step([0, 0, 0])[3].tolist() == [True, False, True]


def test_the_gymnasium_example_can_be_made_and_won_at_any_distance():
    gym = pytest.importorskip("gymnasium")
    example = runpy.run_path(str(ROOT / "examples/gym_env.py"))
    spec = gym.envs.registration.EnvSpec(
        "Hanoi-v0", example["HanoiEnv"], vector_entry_point=example["HanoiVectorEnv"]
    )
    puzzle = {"n": 8, "distance": 200, "pool_size": 5, "render_mode": None}
    env = gym.make(spec, max_episode_steps=300, **puzzle)
    for envs in gym.make_vec(spec, 1, **puzzle), gym.vector.SyncVectorEnv([lambda: env]):
        seen, _ = envs.reset(seed=0)
        for _ in range(200):
            seen, _, solved, truncated, _ = envs.step(best_actions(seen[:, 0], goal=seen[:, 1]))
            assert not truncated.any()
        assert solved.all()
    assert gym.make_vec(spec, 1, max_episode_steps=7).max_steps == 7
