"""Writes tables for a terminal, or as Markdown, LaTeX or HTML. Users' text stays text in each."""

import html
import re
import textwrap
import unicodedata
from collections.abc import Callable, Iterator, Sequence

from rich.cells import cell_len

from evalhouse.present.text_table import AHEAD, BEHIND, BOLD, LOWER, MISSING, TIED, Cell, TextTable
from evalhouse.terminal import printable, without_controls

TEXT_WIDTH = 100
_NUMBER = re.compile(rf"[-+<]?[0-9.]*(e[-+]?[0-9]+)?%?|{MISSING}")
_MARKDOWN = {ord(mark): f"\\{mark}" for mark in "\\`*[]<>|&~$"}
_GREEK = "alpha beta gamma delta epsilon zeta eta theta kappa mu nu xi pi rho sigma tau phi chi psi omega"
_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
        **{AHEAD: r"$\uparrow$", BEHIND: r"$\downarrow$", LOWER: r"$\Downarrow$", TIED: r"$^\dagger$", MISSING: "--"},
        # pdfLaTeX has no Greek text, and hyperparameters are named in it.
        **{unicodedata.lookup(f"GREEK SMALL LETTER {name}"): f"$\\{name}$" for name in _GREEK.split()},
        "\N{GREEK SMALL LETTER LAMDA}": r"$\lambda$",
    }
)


def _left(text: str, width: int) -> str:
    return text + " " * (width - cell_len(text))


def _right(text: str, width: int) -> str:
    return " " * (width - cell_len(text)) + text


def _columns(table: TextTable) -> list[tuple[Cell, ...]]:
    return list(zip(*table.cells, strict=True))


def _are_right_aligned(table: TextTable) -> list[bool]:
    """Words, and numbers with something after them, start at the left."""
    return [all(_NUMBER.fullmatch(cell.text) and not cell.tail for cell in column[1:]) for column in _columns(table)]


def as_text(tables: Sequence[TextTable], *, width: int | None = None, styled: bool = False) -> str:
    """Columns past `width` go on in a block below. The best has a star, and with `styled` is also bold."""
    blocks = []
    for table in tables:
        names, *columns = _columns(table)
        name_width = max(cell_len(printable(cell.text)) for cell in names)
        first = [_left(printable(cell.text), name_width) for cell in names]
        blocks += [printable(table.title)] * (len(tables) > 1)
        for block in _blocks([_aligned(column, styled) for column in columns], width and width - name_width):
            header, *body = ("  ".join(cells).rstrip() for cells in zip(first, *block, strict=True))
            lines = [header, "─" * (name_width + sum(cell_len(column[0]) + 2 for column in block))]
            for place, line in enumerate(body, 1):
                if place in table.headings:
                    lines += [""] * (place > 1) + [printable(table.headings[place])]
                lines.append(line)
            blocks.append("\n".join(lines))
        room = min(width or TEXT_WIDTH, TEXT_WIDTH)
        notes = (printable(re.sub(f"^{BOLD}(?= is )", "*", note)) for note in table.notes)
        blocks.append(
            "\n".join(textwrap.fill(note, room, subsequent_indent="  ", break_on_hyphens=False) for note in notes)
        )
    return "\n\n".join(filter(None, blocks)) + "\n"


def _aligned(column: Sequence[Cell], styled: bool) -> list[str]:
    """The header and the cells at one width, with the numbers under each other."""
    header, *body = column
    marks = ["*" if cell.is_best else TIED if cell.is_tied else "" for cell in body]
    tails = [f" {printable(cell.tail)}" if cell.tail else "" for cell in body]
    mark_width, tail_width = (max(map(cell_len, parts), default=0) for parts in (marks, tails))
    number_width = max((cell_len(printable(cell.text)) for cell in body), default=0)
    title = printable(header.text)
    if tail_width:
        tail_width = max(tail_width, cell_len(title) - number_width - mark_width)
    else:
        number_width = max(number_width, cell_len(title))
    lines = [_left(title if tail_width else _right(title, number_width), number_width + mark_width + tail_width)]
    for cell, mark, tail in zip(body, marks, tails, strict=True):
        number = _right(printable(cell.text), number_width) + _left(mark, mark_width)
        lines.append((f"\x1b[1m{number}\x1b[0m" if styled and cell.is_best else number) + _left(tail, tail_width))
    return lines


def _blocks(columns: list[list[str]], room: int | None) -> Iterator[list[list[str]]]:
    block: list[list[str]] = []
    for column in columns:
        if block and room is not None and sum(cell_len(one[0]) + 2 for one in [*block, column]) > room:
            yield block
            block = []
        block.append(column)
    yield block


def markdown_text(text: str) -> str:
    return without_controls(" ".join(text.splitlines())).translate(_MARKDOWN)


def _markdown(text: str) -> str:
    # Brackets make a link only with a target after them, so those of an interval are left readable.
    escaped = markdown_text(printable(text))
    return (
        escaped if any(link in text for link in ("](", "][", "]:")) else escaped.replace("\\[", "[").replace("\\]", "]")
    )


def _markdown_cell(cell: Cell) -> str:
    number = f"**{_markdown(cell.text)}**" if cell.is_best else _markdown(cell.text) + TIED * cell.is_tied
    return f"{number} {_markdown(cell.tail)}" if cell.tail else number


def as_markdown(tables: Sequence[TextTable]) -> str:
    blocks = []
    for table in tables:
        rows = []
        for place, row in enumerate(table.cells):
            if place in table.headings:
                rows.append([f"*{_markdown(table.headings[place])}*", *[""] * len(row[1:])])
            rows.append(list(map(_markdown_cell, row)))
        widths = [max(3, *map(cell_len, column)) for column in zip(*rows, strict=True)]
        rules = zip(widths, _are_right_aligned(table), strict=True)
        rows.insert(1, ["-" * (width - 1) + (":" if is_right else "-") for width, is_right in rules])
        lines = [f"| {' | '.join(map(_left, row, widths, strict=True))} |" for row in rows]
        blocks += [f"### {_markdown(table.title)}"] * (len(tables) > 1)
        blocks += ["\n".join(lines), "\n".join(f"- {_markdown(note)}" for note in table.notes)]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _latex(text: str) -> str:
    # Two hyphens in a name would be set as a dash.
    return "-{}-".join(part.translate(_LATEX) for part in printable(text).split("--"))


def _latex_cell(cell: Cell, digits: int) -> str:
    """A number that has something after it, or stands above one that has, is padded to `digits` characters."""
    number = rf"\textbf{{{_latex(cell.text)}}}" if cell.is_best else _latex(cell.text)
    number += rf"\rlap{{{_latex(TIED)}}}" * cell.is_tied
    if cell.text and digits > len(cell.text):
        number = rf"\phantom{{{'0' * (digits - len(cell.text))}}}{number}"
    # A hyphen before a digit is a minus sign here.
    tail = _latex(cell.tail).replace("-", "$-$").replace("e$-$", "e-")
    return rf"{number}\enspace{{\scriptsize {tail}}}" if tail else number


def as_latex(tables: Sequence[TextTable]) -> str:
    """One `table` each, with the rules of the booktabs package."""
    blocks = []
    for table in tables:
        right = _are_right_aligned(table)
        digits = [max((len(cell.text) for cell in column if cell.tail), default=0) for column in _columns(table)]
        lines = []
        for place, row in enumerate(table.cells):
            if place in table.headings:
                heading = rf"\multicolumn{{{len(row)}}}{{l}}{{\textit{{{_latex(table.headings[place])}}}}} \\"
                lines += [r"\midrule"] * (place > 1) + [heading]
            cells = map(_latex_cell, row, digits if place else [0] * len(row), strict=True)
            # The braces keep a leading [ or * from being read as an argument of the line before.
            lines += ["{}" + " & ".join(cells) + r" \\"] + [r"\midrule"] * (place == 0)
        caption = " ".join([f"{table.title}."] * bool(table.title) + table.notes)
        opening = [
            r"\begin{table}",
            r"\centering\small\setlength{\tabcolsep}{4pt}",
            *[rf"\caption{{{_latex(caption)}}}\smallskip"] * bool(caption),
        ]
        columns = "".join("r" if is_right else "l" for is_right in right)
        closing = [r"\bottomrule", r"\end{tabular}", r"\end{table}"]
        blocks.append("\n".join([*opening, rf"\begin{{tabular}}{{{columns}}}", r"\toprule", *lines, *closing]))
    return "\n\n".join(blocks) + "\n"


def html_text(text: str) -> str:
    """In ASCII, so that it reads the same in a page of any encoding."""
    return html.escape(printable(text)).encode("ascii", "xmlcharrefreplace").decode()


def _html_cell(cell: Cell, tag: str) -> str:
    number = html_text(cell.text)
    text = f"<b>{number}</b>" if cell.is_best else number + f"<sup>{html_text(TIED)}</sup>" * cell.is_tied
    # A lone mark stays beside its number, wherever a page puts the interval.
    mark, change = (cell.after, "") if cell.after in (AHEAD, BEHIND) else ("", cell.after)
    text += f" {html_text(mark)}" * bool(mark)
    text += "".join(f" <small>{html_text(part)}</small>" for part in (cell.interval, change) if part)
    shown = f"{cell.value:.9g}" if isinstance(cell.value, float) else cell.value
    # Not `printable`, as a page looks a name up by it.
    value = "" if shown is None else f' data-value="{html.escape(str(shown))}"'
    return f"<{tag}{value.encode('ascii', 'xmlcharrefreplace').decode()}>{text}</{tag}>"


def as_html(tables: Sequence[TextTable]) -> str:
    """A fragment, with no style of its own."""
    lines = []
    for table in tables:
        header, *body = table.cells
        lines += ["<table>", *[f"<caption>{html_text(table.title)}</caption>"] * (len(tables) > 1)]
        lines += [f"<thead><tr>{''.join(_html_cell(cell, 'th') for cell in header)}</tr></thead>", "<tbody>"]
        for place, (name, *cells) in enumerate(body, 1):
            if place in table.headings:
                lines.append(f'<tr><th colspan="{len(header)}"><i>{html_text(table.headings[place])}</i></th></tr>')
            lines.append(f"<tr>{_html_cell(name, 'th')}{''.join(_html_cell(cell, 'td') for cell in cells)}</tr>")
        lines += ["</tbody>", "</table>", *[f"<p>{html_text(' '.join(table.notes))}</p>"] * bool(table.notes)]
    return "\n".join(lines) + "\n"


WRITERS: dict[str, Callable[[Sequence[TextTable]], str]] = {
    "markdown": as_markdown,
    "latex": as_latex,
    "html": as_html,
}
