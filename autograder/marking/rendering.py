"""Notebook cells as HTML. Words, maths and pictures stay, and nothing can run or be fetched.

Its libraries are imported where they are used, since most commands render no answer.
"""

import base64
import io
import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from html import escape
from typing import Any

from autograder.marking.inert import CODE_OR_MATHS, PASTED, attached_pictures, shown_outputs
from autograder.notebook.cells import Cell

MOST_CHARACTERS = 100_000
LARGE_PICTURE = 400_000  # In base 64. A photograph is scaled down, so that a packet stays small.
MOST_PIXELS = 2000
_CUT = "\n\n[The rest is too long to show.]"
_BRACKETS = re.compile(r"\\{1,2}(?:\((.{1,500}?)\\{1,2}\)|\[(.{1,500}?)\\{1,2}\])", re.DOTALL)


def for_mathjax(tex: str, is_display: bool) -> str:
    return f'<span class="math{" display" * is_display}">{escape(tex)}</span>'


@dataclass(frozen=True)
class Renderer:
    maths: Callable[[str, bool], str] = for_mathjax
    hide: Callable[[str], str] = str  # Takes names out of text.

    def cells(self, cells: list[Cell]) -> str:
        return "".join(self._code(e) if e.kind == "code" else self._markdown(e) for e in cells)

    def plain(self, text: str) -> str:
        return f"<pre>{escape(self._text(text))}</pre>"

    def _text(self, text: str) -> str:
        return self.hide(text[:MOST_CHARACTERS]) + _CUT * (len(text) > MOST_CHARACTERS)

    def _markdown(self, cell: Cell) -> str:
        unused, parts, pictures = attached_pictures(cell), PASTED.split(cell.text), {}
        for at in range(1, len(parts), 2):
            pictures[f"p{at}"], parts[at] = unused.pop(parts[at], parts[at]), f"![](p{at})"
        text = _with_dollars(self._text("".join(parts)))
        html = _parser().render(text, {"maths": self.maths, "pictures": pictures})
        return html + "".join(map(picture, unused.values()))

    def _code(self, cell: Cell) -> str:
        """The plot comes first, since it is what a marker looks for."""
        from pygments import highlight
        from pygments.formatters import HtmlFormatter
        from pygments.lexers import PythonLexer

        outputs = shown_outputs(cell)
        code = highlight(self._text(cell.text), PythonLexer(), HtmlFormatter(nowrap=True))
        printed = "\n".join(each.text.rstrip("\n") for each in outputs if not each.picture)
        pictures = "".join(picture(each.picture) for each in outputs if each.picture)
        return f'{pictures}<pre class="code">{code}</pre>' + self.plain(printed) * bool(printed)


def picture(address: str) -> str:
    """From a data: address."""
    if not address.startswith("data:"):
        return "<em>(a picture that is not in the notebook)</em>"
    if len(address) > LARGE_PICTURE or address.startswith("data:image/jpeg"):
        address = _scaled(address)
    return f'<img alt="A picture or plot" src="{escape(address)}">'


def _scaled(address: str) -> str:
    """That also drops what a camera notes of its owner."""
    from PIL import Image, ImageOps

    try:
        with Image.open(io.BytesIO(base64.b64decode(address.partition(",")[2]))) as image:
            image.thumbnail((MOST_PIXELS, MOST_PIXELS))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, Image.DecompressionBombError):
        return address  # An SVG, or damaged: the browser may do better.
    upright.save(smaller := io.BytesIO(), "WEBP", quality=85)
    return "data:image/webp;base64," + base64.b64encode(smaller.getvalue()).decode()


def _with_dollars(text: str) -> str:
    r"""Those who know LaTeX write \(x\) and \[x\]."""
    parts = CODE_OR_MATHS.split(text)
    for at in range(0, len(parts), 2):
        parts[at] = _BRACKETS.sub(lambda m: f"${m[1]}$" if m[1] else f"$${m[2]}$$", parts[at])
    return "".join(parts)


@cache
def _parser() -> Any:
    from markdown_it import MarkdownIt
    from mdit_py_plugins.amsmath import amsmath_plugin
    from mdit_py_plugins.dollarmath import dollarmath_plugin

    parser = MarkdownIt("js-default").disable(["link", "autolink", "reference"])
    parser.use(dollarmath_plugin, allow_labels=False, double_inline=True).use(amsmath_plugin)

    def maths(_: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        return env["maths"](tokens[at].content, tokens[at].type != "math_inline")

    def image(_: Any, tokens: Any, at: int, options: Any, env: Any) -> str:
        return picture(env["pictures"].get(tokens[at].attrs["src"], ""))

    for kind in ("math_inline", "math_inline_double", "math_block", "amsmath"):
        parser.add_render_rule(kind, maths)
    parser.add_render_rule("image", image)
    # The page around an answer has headings of its own.
    parser.add_render_rule("heading_open", lambda *_: '<p class="heading">')
    parser.add_render_rule("heading_close", lambda *_: "</p>")
    return parser
