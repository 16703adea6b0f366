"""Parts a text into passages at its tags, and gathers the lists of each."""

from collections.abc import Iterator

from ..findings import Finding, Part
from ..grammar.lexicon import Scene
from ..pieces import Piece, Tag
from .exact_passages import ExactPassage
from .passages import Passage


def findings_in(pieces: Iterator[Piece], scene: Scene, is_exact: bool) -> Iterator[Finding]:
    """The last is always the end of the passage outside the tags."""
    new_passage = ExactPassage if is_exact else Passage
    outside = passage = around_thinking = new_passage(scene, Part.OUTSIDE, 0)
    has_thought, end = False, 0
    for piece in pieces:
        end = piece.end
        if not isinstance(piece, Tag):
            passage.take(piece)
            if passage.findings:
                yield from passage.findings
                passage.findings.clear()
        elif passage.part is Part.THINKING:
            if piece.text == "</think>":
                yield from passage.finish(end)
                passage = around_thinking
        elif piece.text == "<think>":
            around_thinking, passage = passage, new_passage(scene, Part.THINKING, end)
            has_thought = True
        elif piece.text != "</think>":
            if passage is not outside:
                yield from passage.finish(end, is_closed=piece.text == "</answer>")
            passage = new_passage(scene, Part.ANSWER, end) if piece.text == "<answer>" else outside
        elif not has_thought:  # the prompt opened it
            if passage is not outside:
                yield from passage.finish(end)
            outside.part = Part.THINKING
            yield from outside.finish(end)
            outside = passage = new_passage(scene, Part.OUTSIDE, end)
            has_thought = True
    if passage.part is Part.THINKING:
        yield from passage.finish(end, is_closed=False)
        passage = around_thinking
    if passage is not outside:
        yield from passage.finish(end, is_closed=False)
    yield from outside.finish(end)
