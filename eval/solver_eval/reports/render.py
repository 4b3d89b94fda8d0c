"""Writes tables as terminal text, Markdown or HTML."""

import base64
import re
import textwrap
from collections.abc import Iterable, Sequence
from html import escape

from solver_eval.reports.document import Picture, Table

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ud800-\udfff]")
_MARKUP = re.compile(r"[\\`*\[\]<>|&$~]|(?<![^\W_])_|_(?![^\W_])")
_STYLE = """
body { font: 15px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff; max-width: 74rem; margin: 2rem auto;
       padding: 0 1rem }
h2 { font-size: 1.15rem; margin: 2.2rem 0 .4rem }
p { color: #4b5563; margin: .3rem 0 .6rem }
img { max-width: 100% }
.scroll { overflow-x: auto }
table { border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums }
th, td { padding: .25rem .55rem; border-bottom: 1px solid #e2e5ea; text-align: left }
th { border-bottom: 2px solid #1c2430; vertical-align: bottom }
.figure { text-align: right }
td { white-space: nowrap }
td:last-child:not(.figure) { white-space: normal; overflow-wrap: anywhere }
tbody tr:hover { background: #f3f6fa }
"""


def printable(text: str) -> str:
    """Control characters in a user's text would break a table's row, or drive the terminal."""
    return _CONTROL.sub(" ", text)


def as_text(tables: Iterable[Table]) -> str:
    blocks = []
    for table in tables:
        rows = [[printable(cell) for cell in row] for row in (table.header, *table.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        lines = [
            "  ".join(
                cell.ljust(width) if index < table.labels else cell.rjust(width)
                for index, (cell, width) in enumerate(zip(row, widths, strict=True))
            ).rstrip()
            for row in rows
        ]
        if table.labels == len(widths):  # a rule as long as a signature would wrap
            del lines[:2]
        blocks.append("\n".join([printable(table.title), *lines, *textwrap.wrap(printable(table.note), 110)]))
    return "\n\n".join(blocks) + "\n"


def as_markdown(tables: Iterable[Table], level: int = 2) -> str:
    def plain(text: str) -> str:
        return _MARKUP.sub(r"\\\g<0>", printable(text))

    blocks = []
    for table in tables:
        rule = ["---" if index < table.labels else "--:" for index in range(len(table.header))]
        rows = [map(plain, table.header), rule, *(map(plain, row) for row in table.rows)]
        body = "\n".join(f"| {' | '.join(row)} |" for row in rows)
        blocks += [f"{'#' * level} {plain(table.title)}", textwrap.fill(plain(table.note), 120), body]
    return "\n\n".join(filter(None, blocks)) + "\n"


def as_html(title: str, parts: Iterable[Table | Picture]) -> str:
    """One page with no script, which loads nothing."""
    body = "\n".join(
        f"<h2>{_html(part.title)}</h2>\n{_html_table(part) if isinstance(part, Table) else _html_picture(part)}"
        for part in parts
    )
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{_html(title)}</title>
<style>{_STYLE}</style>
</head>
<body>
<h1>{_html(title)}</h1>
{body}
</body>
</html>
"""


def _html(text: str) -> str:
    return escape(printable(text))


def _html_table(table: Table) -> str:
    def row(tag: str, cells: Sequence[str]) -> str:
        classes = ("" if index < table.labels else ' class="figure"' for index in range(len(cells)))
        return "".join(f"<{tag}{kind}>{_html(cell)}</{tag}>" for kind, cell in zip(classes, cells, strict=True))

    note = f"<p>{_html(table.note)}</p>\n" if table.note else ""
    head = f"<thead><tr>{row('th', table.header)}</tr></thead>"
    body = "\n".join(f"<tr>{row('td', cells)}</tr>" for cells in table.rows)
    return f'{note}<div class="scroll"><table>\n{head}\n<tbody>\n{body}\n</tbody></table></div>'


def _html_picture(picture: Picture) -> str:
    return (
        f'<img alt="{_html(picture.title)}" src="data:image/svg+xml;base64,{base64.b64encode(picture.svg).decode()}">'
    )
