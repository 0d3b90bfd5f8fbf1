"""A learner's rule for someone with a pencil, from the statement that asked for its code."""

import re

from autograder.problems.examples import before_example

# A whole paragraph for programmers, such as "**Stability.** ... The check uses a huge rate."
_REMARK = re.compile(r"\*\*Stability|(\*\*[^*]+\*\* |\*\*)?(The|In the) checks?\b")
_ORDER = re.compile(r"\bWrite (?:the [\w ]+ )?(?=`\w+\()")
_WHAT_TO_RETURN = re.compile(r": return [^.$]*(?=\.)")
_ABOUT_CODE = re.compile(
    r"`(self|np\.)|\b(that|this|your) code\b|\bclass above\b|\b(return a copy|prefer to return)\b"
    r"|\bno check of\b|\bfind it to within\b"
)
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z)$`][.?]) (?=[A-Z`])")


def rule_in(statement: str) -> str:
    text = re.sub(r"(?m)^#{1,6} .*", "", before_example(statement))
    text = _WHAT_TO_RETURN.sub("", _ORDER.sub("The learner is ", text))
    paragraphs = [each for each in re.split(r"\n\s*\n", text.strip()) if not _REMARK.match(each)]
    return "\n\n".join(filter(None, map(_without_code, paragraphs)))


def _without_code(paragraph: str) -> str:
    """A list, a formula on lines of its own or a table is the rule itself, and stays whole."""
    if "\n" in paragraph:
        return paragraph
    sentences = _BETWEEN_SENTENCES.split(paragraph)
    return " ".join(each for each in sentences if not _ABOUT_CODE.search(each))
