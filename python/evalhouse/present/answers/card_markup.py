"""Writes a card's tables as Markdown or LaTeX."""

from evalhouse.present.answers.card_layout import AHEAD, BEHIND, TextTable
from evalhouse.present.rows import markdown_text
from evalhouse.terminal import printable

_LATEX = str.maketrans(
    {
        **{mark: f"\\{mark}" for mark in "&%$#_{}"},
        **{"\\": r"\textbackslash{}", "~": r"\textasciitilde{}", "^": r"\textasciicircum{}"},
        **{"<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}"},
        **{AHEAD: r"$\uparrow$", BEHIND: r"$\downarrow$"},
    }
)


def _markdown(text: str) -> str:
    # Brackets make a link only with a target after them, so those of an interval are left readable.
    escaped = markdown_text(printable(text))
    return (
        escaped if any(link in text for link in ("](", "][", "]:")) else escaped.replace("\\[", "[").replace("\\]", "]")
    )


def as_markdown(tables: list[TextTable]) -> str:
    blocks = []
    for table in tables:
        rows = [[_markdown(cell) for cell in row] for row in table.rows]
        widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        lines = [f"| {' | '.join(map(str.ljust, row, widths, strict=True))} |" for row in rows]
        blocks += [
            f"### {_markdown(table.title)}",
            "\n".join(lines),
            "\n".join(f"- {_markdown(n)}" for n in table.notes),
        ]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _latex(text: str) -> str:
    return printable(text).translate(_LATEX)


def as_latex(tables: list[TextTable]) -> str:
    """One `table` each, with the rules of the booktabs package."""
    blocks = []
    for table in tables:
        # The braces keep a leading [ or * from being read as an argument of the line before.
        header, *body = ["{}" + " & ".join(map(_latex, row)) + r" \\" for row in table.rows]
        lines = [
            *(
                r"\begin{table}",
                r"\centering\small",
                rf"\caption{{{_latex(' '.join([f'{table.title}.', *table.notes]))}}}",
            ),
            rf"\begin{{tabular}}{{l{'r' * (len(table.rows[0]) - 1)}}}",
            *(r"\toprule", header, r"\midrule", *body, r"\bottomrule", r"\end{tabular}", r"\end{table}"),
        ]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"
