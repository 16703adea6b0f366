"""Cuts off one clause, or the items of a list in brackets."""

import re
from collections.abc import Iterator

from ..grammar import brackets, english, stacks, tables
from ..grammar.clauses import first_clause
from ..grammar.lexicon import MAX_CLAUSE, Lexicon, Scanner
from ..grammar.meanings import Kind, Parse
from ..grammar.scanning import Place
from ..pieces import Clause, Closing, Dots, Manner, Piece, Stacks, Words
from . import marks
from .cursor import Cursor

_LIST_ENDS = re.compile(rf"```|~~~|{marks.TAG}|(?i:{english.LIST_NAME})\s?=\s*\[")
_BARE_ITEMS = re.compile(
    rf"(?:(?!{marks.ELLIPSIS}|{marks.TAG}|#(?!\d)|//)[^][\n]){{1,{MAX_CLAUSE}}}"
)
_ELLIPSIS = re.compile(marks.ELLIPSIS)
_QUOTED_ELLIPSIS = re.compile(rf"""["']\s*(?:{marks.ELLIPSIS}).*""")  # "... and so on"
_MORE_ITEMS = re.compile(r"[\s,+\])]{0,80}[\[(]")
_OPERATOR = re.compile(r" ?\* ?\d| \+ \w")
_NOT_GAP = re.compile(r"[^\s,;]")
_TEXT_ENDS = re.compile(r"\s{0,200}(?:```|</|\Z)")


class ClauseCutter(Cursor):
    def __init__(self, blocks: Iterator[str], lexicon: Lexicon, has_templates: bool) -> None:
        super().__init__(blocks, may_be_html=not has_templates)
        self.lexicon = lexicon
        self.first_clause = lexicon.cached(first_clause)
        self.columns: tables.Columns | None = None  # of the table that we are in
        self.assignment = ""  # the last clause, if it ends as "moves =" does
        self.last_key = ""  # of the last piece, if that was a clause
        self._may_scan = not has_templates

    def take(self, end: int) -> tuple[int, int, int]:
        self.last_key = ""
        return Cursor.take(self, end)

    def words(self, kind: Kind, end: int, text: str = "") -> Words:
        return Words(*self.take(end), text, kind)

    def comment(self, text: str, manner: Manner) -> Piece:
        parse = self.first_clause(text, None, Place.LINE).parse
        if not parse:
            return self.words(Kind.DECORATION, self.at + len(text), text)
        return Clause(*self.take(self.at + len(text)), text, parse, None, manner)

    def clause(self, text: str, place: Place, may_scan: bool = True) -> Iterator[Piece]:
        """The first clause of `text`, which begins here, and the states that stand in it."""
        length, parse, states_before, states_after, scanner = self.first_clause(
            text, self.columns, place
        )
        self.assignment = text if text[-1] == "=" else ""
        start, line = self.offset + self.at, self.line
        for state in states_before:
            yield Stacks(line, start, start + length, "", state.piles)
        if not parse:
            self.advance(self.at + length)
        elif length == MAX_CLAUSE and place is Place.LINE and parse.values:
            yield self.words(Kind.DAMAGED, self.at + length, text)  # cut inside a word
        else:
            scanner = scanner if may_scan and self._may_scan else None
            yield self.run(parse, text[:length], scanner, Manner.PLAIN)
            if parse.phrase.kind is Kind.PROSE and text[-1] == ":":  # it leads to something new
                self.columns = None
        for state in states_after:
            yield Stacks(line, start, start + length, state.lead, state.piles)

    def run(self, parse: Parse, text: str, scanner: Scanner | None, manner: Manner) -> Clause:
        """A clause, with all those of its shape that the kernel finds from there on."""
        records = None
        if scanner:
            records = scanner.scan(self.text, self.at, self.limit, self.line, self.offset)
        start = self.offset + self.at
        clause = Clause(self.line, start, start + len(text), text.rstrip(), parse, records, manner)
        if records:
            self.at, self.line = records.end, records.last_line
        else:
            self.advance(self.at + len(text))
        self.last_key = parse.key
        return clause

    def items(self, is_member: bool) -> Iterator[Piece]:
        """All that follows a list's opening bracket. The last piece is a Closing."""
        while True:
            self.skip_to(_NOT_GAP)
            text, at = self.text, self.at
            if not self.has_text() or _LIST_ENDS.match(text, at):
                yield Closing(*self.take(at), "", is_cut_off=True)
                return
            if text[at] in "])":
                goes_on = not is_member and self._more_items_follow(at + 1)
                yield Closing(*self.take(at + 1), "", goes_on=goes_on)
                return
            if text[at] == "#" or text.startswith("//", at):
                comment = text[at : at + MAX_CLAUSE].partition("\n")[0]
                yield self.comment(comment.rstrip(), Manner.TRAILING_COMMENT)
                self.skip_to(marks.LINE_END)
            elif dots := _ELLIPSIS.match(text, at):
                yield Dots(*self.take(dots.end()), "", is_ellipsis=True)
            elif state := stacks.nested_at(self.lexicon, text, at):
                yield Stacks(*self.take(state.end), "", state.piles)
            elif item := brackets.item_at(text, at):
                if brackets.holds_list(self.lexicon, item[0]):  # so ours was only a wrapper
                    yield Closing(*self.take(at), "")
                    return
                yield from self._item(item[0])
            elif text[at] in '[({"':
                yield self._unclosed_item()
            else:
                bare = _BARE_ITEMS.match(text, at)
                clause = bare[0].rstrip() if bare else text[at]
                yield from self.clause(clause, Place.LINE, may_scan=False)

    def columns_in(self, item: str) -> tables.Columns | None:
        """Those of a header in brackets, such as ["to", "from"]."""
        return self.lexicon.cached(tables.header)(" ".join(item[1:-1].split()))

    def _more_items_follow(self, at: int) -> bool:
        """As in "[...] + [(2, 'C', 'A')]", "[...] * 2", or after a bracket too many."""
        if _OPERATOR.match(self.text, at):
            return True
        more = _MORE_ITEMS.match(self.text, at)
        if not more:
            return False
        is_another_list = "\n" in more[0] and not re.search("[,+]", more[0])
        return not is_another_list and not stacks.nested_at(self.lexicon, self.text, more.end() - 1)

    def _item(self, item: str) -> Iterator[Piece]:
        end = self.at + len(item)
        if _ELLIPSIS.search(brackets.STRING.sub('""', item)) or _QUOTED_ELLIPSIS.fullmatch(item):
            yield Dots(*self.take(end), "", is_ellipsis=True)
        elif item[0] in "[(" and (columns := self.columns_in(item)):
            self.columns = columns
            yield self.words(Kind.DECORATION, end)
        else:
            yield from self.clause(item, Place.ITEM)

    def _unclosed_item(self) -> Words:
        """It is damage, unless the text was cut off in it."""
        text, at = self.text, self.at
        rest = _BARE_ITEMS.match(text, at + 1)
        end = rest.end() if rest else at + 1
        is_open_object = text[at] == "{" and "}" not in text[at : at + brackets.MAX_ITEM]
        is_cut_off = is_open_object or _TEXT_ENDS.match(text, end)
        return self.words(Kind.DECORATION if is_cut_off else Kind.DAMAGED, end, text[at:end])
