"""Typesets maths for a page that may run no script, as an LMS shows feedback."""

import re
from functools import lru_cache
from html import escape, unescape
from xml.etree.ElementTree import Element

from markupsafe import Markup

MOST_CHARACTERS = 5_000
_DEFINITION = re.compile(r"\\(def|let|(re)?new(command|environment))")  # It can grow without end.
_FORMULA = re.compile(r"(?<!\\)\$\$(.+?)\$\$|(?<!\\)\$([^$]+)\$", re.DOTALL)
_ATTRIBUTES = {"display", "displaystyle", "accent", "stretchy", "fence", "form", "mathvariant"}
_ATTRIBUTES |= {"linethickness", "movablelimits", "minsize", "maxsize", "width", "columnalign"}


@lru_cache(maxsize=4096)  # Most of a class write the same formulas.
def mathml(tex: str, is_display: bool) -> str:
    """A formula that cannot be typeset is shown as it was typed."""
    from latex2mathml.converter import convert_to_element  # Slow, and seldom needed.

    as_typed = f"<code>{escape(tex)}</code>"
    if len(tex) > MOST_CHARACTERS or _DEFINITION.search(tex):
        return as_typed
    try:
        return _written(convert_to_element(tex, display="block" if is_display else "inline"))
    except Exception:  # The converter's errors have no common class.
        return as_typed


def with_maths(text: str) -> Markup:
    """Plain text, but for formulas between dollar signs."""
    parts = _FORMULA.split(text)
    return Markup(
        "".join(
            mathml(part, at % 3 == 1) if at % 3 else escape(part)
            for at, part in enumerate(parts)
            if part
        )
    )


def _written(element: Element) -> str:
    """The converter's own writer would pass on a tag inside \\text, and a link."""
    kept = (f' {k}="{escape(v)}"' for k, v in element.attrib.items() if k in _ATTRIBUTES)
    inside = escape(unescape(element.text or "")) + "".join(map(_written, element))
    if element.tag == "mi" and re.fullmatch("[a-z]{2,}", inside):  # Or 2 ln x runs together.
        return f'<mo lspace="0.17em" rspace="0.17em">{inside}</mo>'
    return f"<{element.tag}{''.join(kept)}>{inside}</{element.tag}>"
