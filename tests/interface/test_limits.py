"""Each limit that the docs give, on both its sides."""

import gzip
import io

import numpy as np
import pytest
from support import checked, refused, written

import hanoi_fast
from hanoi_fast import draw, reference, solve


@pytest.mark.parametrize(
    ("call", "most", "match"),
    [
        (lambda side, n: side.solve(n), 4096, "0 to 4096"),
        (lambda side, n: side.check([], n), 4096, "0 to 4096"),
        (lambda side, n: side.random_puzzles(1, n), 4096, "0 to 4096"),
        (lambda side, n: side.legal_actions([[0] * n]), 4096, "up to 4096"),
        (lambda side, n: side.step([[0] * n], [0]), 4096, "up to 4096"),
        (lambda side, n: side.distances([[0] * n]), 64, "up to 64"),
        (lambda side, n: side.best_actions([[0] * n]), 64, "up to 64"),
        (lambda side, n: side.distances([[0] * n], rule="cyclic"), 40, "up to 40"),
        (lambda side, n: side.best_actions([[0] * n], rule="adjacent"), 40, "up to 40"),
        (lambda side, count: side.solve(1, pegs=count), 26, "3 to 26"),
        (lambda side, count: side.solve(1, pegs=range(count)), 26, "3 to 26"),
        (lambda side, width: written(side.solve(1), f"{{disk:{width}}}"), 1000, "wider"),
        (lambda side, size: written(side.solve(1), "{disk}".ljust(size)), 1000, "longer"),
        (lambda side, moves: draw.svg(side.solve(12)[:moves]), 2048, "too long"),
        (lambda side, moves: draw.svg(list(side.solve(12)[:moves]), 12), 2048, "too long"),
        (lambda side, moves: draw.svg(written(side.solve(12)[:moves]), 12), 2048, "too long"),
        (lambda side, n: draw.graph(side.solve(n)), 7, "7"),
        (lambda side, speed: draw.svg(side.solve(1), speed=speed), 1_000_000, "speed"),
    ],
)
def test_the_most_is_taken_and_one_more_is_refused(side, call, most, match):
    call(side, most)
    with pytest.raises(ValueError, match=match):
        call(side, most + 1)


def test_the_least_is_taken_and_less_is_refused():
    assert draw.svg(solve(1), speed=0.001).startswith("<svg")
    with pytest.raises(ValueError, match="speed"):
        draw.svg(solve(1), speed=0.00099)
    refused(ValueError, "3 to 26", lambda side: side.solve(1, pegs=2))
    refused(ValueError, "3 to 26", lambda side: side.solve(1, pegs="AB"))
    refused(ValueError, "0 to 4096", lambda side: side.solve(-1))


def test_the_command_animates_2048_moves(run):
    assert run("show 12 --limit 2048 -o most.svg")[0] == 0
    assert run("show 12 --limit 2049 -o more.svg")[0] == 2


def test_a_notebook_shows_127_moves():
    assert "the first" not in solve(8)[:127]._repr_html_()
    assert "the first 127" in solve(8)[:128]._repr_html_()


@pytest.mark.parametrize(
    ("side", "pegs", "rule", "most"),
    [
        (hanoi_fast, 4, "classic", 20),
        (hanoi_fast, 4, "cyclic", 14),
        (hanoi_fast, 5, "classic", 12),
        (hanoi_fast, 6, "classic", 10),
        (reference, 4, "classic", 10),
    ],
)
def test_the_largest_search(side, pegs, rule, most):
    def one_move(n):
        rest = [3] * (n - 1)
        return side.solve(n, pegs=pegs, rule=rule, start=[*rest, 0], goal=[*rest, 1])

    assert list(one_move(most)) == [(most, "A", "B")]
    with pytest.raises(ValueError, match=f"is {most} disks"):
        one_move(most + 1)


@pytest.mark.parametrize(("n", "remaining"), [(10, 1), (11, None)])
def test_a_verdict_knows_distances_up_to_4_to_the_10_states(n, remaining):
    assert checked([], n, pegs=4, start=[0, *[3] * (n - 1)]).remaining == remaining


def test_len_overflows_at_2_to_the_63(side):
    assert len(side.solve(63)) == 2**63 - 1
    with pytest.raises(OverflowError):
        len(side.solve(64)[: 2**63])


@pytest.mark.parametrize(("more", "total"), [(1000, 1001), (1001, None)])
def test_an_iterator_is_counted_for_1000_moves_past_a_fault(side, more, total):
    assert side.check(iter([("B", "C")] * (1 + more)), 3).total_moves == total


@pytest.mark.parametrize("is_legal", [True, False])
@pytest.mark.parametrize("n", [3, 19])  # within the first block of the file, and far past it
def test_the_checksum_at_the_end_of_an_npy_gz_counts(n, is_legal):
    moves, saved = solve(n).to_numpy(), io.BytesIO()
    if not is_legal:
        moves[1, 0] = 1
    np.save(saved, moves)
    packed = bytearray(gzip.compress(saved.getvalue(), 1))
    assert hanoi_fast.check(bytes(packed), n).status == ("optimal" if is_legal else "illegal")
    packed[-8] ^= 1
    assert "gzip file is damaged" in hanoi_fast.check(bytes(packed), n).message


@pytest.mark.parametrize(("rows", "status"), [(2**22, "illegal"), (2**22 + 1, "unreadable")])
def test_an_npy_file_in_fortran_order_may_have_64_mib(rows, status):
    saved = io.BytesIO()
    np.save(saved, np.zeros((rows, 2), "i8", order="F"))
    assert hanoi_fast.check(saved.getvalue(), 3).status == status
