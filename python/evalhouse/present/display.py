"""Shows an answer as text, and in a notebook as HTML. A command prints all of it, and a display cuts it short."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from evalhouse.present.markup import TEXT_WIDTH, as_html, as_text, html_text
from evalhouse.present.summary import count
from evalhouse.present.text_table import TextTable
from evalhouse.terminal import printable


@dataclass(frozen=True)
class Section:
    # With none, the lines are not indented.
    title: str
    lines: Sequence[str]
    # Whether a terminal breaks long lines. A path that is broken can't be copied.
    is_prose: bool = False


Block = Section | TextTable


@dataclass(frozen=True)
class _Room:
    # Of a table, and also of its notes and of a section's lines.
    rows: int
    columns: int
    # The block that goes past this many characters of text is the last.
    characters: int


_IN_TEXT, _IN_HTML = _Room(10, 6, 1_000), _Room(100, 40, 12_000)

# It names no colour but a translucent grey, so it suits any theme.
_STYLE = """<style>
div.evalhouse { overflow-x: auto }
div.evalhouse table { margin: 0.3em 0; border-collapse: collapse; table-layout: auto }
div.evalhouse table :is(th, td) { padding: 0.25em 0.7em; text-align: right; white-space: nowrap; max-width: none }
div.evalhouse table td { font-variant-numeric: tabular-nums }
div.evalhouse table th:first-child, div.evalhouse table:has(small) :is(th, td) { text-align: left }
div.evalhouse table tbody th { font-weight: normal }
div.evalhouse table thead { border-bottom: 1px solid #8888 }
div.evalhouse > section { margin-bottom: 0.9em }
div.evalhouse section p { margin: 0.2em 0; max-width: 60em; white-space: pre-wrap; overflow-wrap: anywhere }
div.evalhouse section table + p { font-size: 0.9em }
</style>"""


class Shown:
    """An answer that shows itself: short in a REPL, as HTML in a notebook, and whole when it is printed."""

    def blocks(self) -> Iterable[Block]:
        raise NotImplementedError

    def __str__(self) -> str:
        return blocks_as_text(self.blocks())

    def __repr__(self) -> str:
        return blocks_as_text(_cut(self.blocks(), _IN_TEXT), TEXT_WIDTH)

    def _repr_mimebundle_(self, include: object = None, exclude: object = None) -> dict[str, str]:
        sections = "\n".join(map(_as_html, _cut(self.blocks(), _IN_HTML)))
        # The other two classes keep MathJax 2 and 3 from setting what lies between dollar signs as a formula.
        page = f'<div class="evalhouse tex2jax_ignore mathjax_ignore">{_STYLE}\n{sections}</div>'
        return {"text/plain": repr(self), "text/html": page}


def blocks_as_text(blocks: Iterable[Block], width: int | None = None) -> str:
    """A section with no lines is left out. A table's columns past `width` go on below."""
    return "\n\n".join(_as_text(block, width) for block in _not_empty(blocks))


def _not_empty(blocks: Iterable[Block]) -> list[Block]:
    return [block for block in blocks if isinstance(block, TextTable) or block.lines]


def _as_text(block: Block, width: int | None) -> str:
    title = [printable(block.title)] * bool(block.title)
    if isinstance(block, TextTable):
        return "\n".join([*title, as_text([block], width=width).removesuffix("\n")])
    lines = list(map(printable, block.lines))
    if block.is_prose:
        wrapper = textwrap.TextWrapper(TEXT_WIDTH, break_long_words=False, break_on_hyphens=False)
        lines = [part for line in lines for part in wrapper.wrap(line)]
    return ("\n  " if title else "\n").join([*title, *lines])


def _as_html(block: Block) -> str:
    title = f"<p><b>{html_text(block.title)}</b></p>" * bool(block.title)
    if isinstance(block, TextTable):
        return f"<section>{title}{as_html([block])}</section>"
    return f"<section>{title}{''.join(f'<p>{html_text(line)}</p>' for line in block.lines)}</section>"


def _cut(blocks: Iterable[Block], room: _Room) -> Iterator[Block]:
    left, characters = _not_empty(blocks), 0
    while left and characters < room.characters:
        block = left.pop(0)
        block = _cut_table(block, room) if isinstance(block, TextTable) else _cut_section(block, room)
        characters += len(_as_text(block, None))
        yield block
    if left:
        yield Section("", [_more(len(left), "section")])


def _cut_section(section: Section, room: _Room) -> Section:
    n_more = len(section.lines) - room.rows
    return replace(section, lines=[*section.lines[: room.rows], _more(n_more, "line")]) if n_more > 1 else section


def _cut_table(table: TextTable, room: _Room) -> TextTable:
    """The last column stays, as it may sum up the others, and so does a note that the numbers are simulated."""
    rows = table.rows
    notes = [note for place, note in enumerate(table.notes) if place < room.rows or note.startswith("SIMULATED")]
    if n_more := len(table.notes) - len(notes):
        notes.append(_more(n_more, "note"))
    if (n_more := len(rows[0]) - 1 - room.columns) > 0:
        rows, notes = [[*row[: room.columns], row[-1]] for row in rows], [_more(n_more, "column"), *notes]
    if (n_more := len(rows) - 1 - room.rows) > 0:
        rows, notes = rows[: 1 + room.rows], [_more(n_more, "row"), *notes]
    return replace(table, rows=rows, notes=notes)


def _more(number: int, noun: str) -> str:
    return f"... and {count(number, f'more {noun}')}, which print() shows."
