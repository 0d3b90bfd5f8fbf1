"""Edited versions of an answer, kept beside it. Each has a number, and the answer's own is 0."""

from contextlib import AbstractContextManager, suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from types import CodeType
from typing import Any

import numpy as np

from banditbook.checks.edits import edits_to
from banditbook.checks.edits.draft import Draft, Edit
from banditbook.checks.edits.twins import twin
from banditbook.checks.holes import CLOSE, OPEN, Filling, can_fill
from banditbook.checks.loops import Watch, guarded, guarded_draft, has_loop
from banditbook.checks.own_code import OwnFunction, own_functions, standing_in
from banditbook.checks.sizes import Sizes, kept_small

LONGEST_ANSWER = 20_000  # In characters. A longer one is checked, but not searched.
MOST_EDITS = 4000


class Helpers(Watch, Sizes):
    np = np  # The student may not have imported it.
    copy = staticmethod(copy)
    drafts: list[Draft]
    filling: Filling | None


@lru_cache(maxsize=4096)
def _made_safe(line: str) -> str:
    """Line by line, since most lines of one version are those of the last."""
    return guarded_draft(kept_small(line))


def _safe(text: str) -> str:
    return "\n".join(map(_made_safe, text.split("\n")))


def _rank(draft: Draft, edit: Edit) -> tuple[float, int, int]:
    """Of equal edits the later comes first, since a step is most often left out where it is due."""
    return edit.cost, -draft.own.code.co_firstlineno, -edit.changes[0][0][0]


@dataclass
class Version:
    base: "Version | None"  # None stands for the answer as it was written.
    draft: Draft
    edit: Edit
    drafts: list[Draft]  # Of all the answer's functions, before this edit.

    @cached_property
    def texts(self) -> dict[OwnFunction, str]:
        before = self.base.texts if self.base else {}
        return before | {self.draft.own: self.draft.edited(self.edit)}

    @cached_property
    def codes(self) -> dict[OwnFunction, CodeType]:
        return {own: own.compiled_once(_safe(text)) for own, text in self.texts.items()}

    @cached_property
    def with_hole(self) -> tuple[dict[OwnFunction, CodeType], Filling | None]:
        draft, ((span, new), *others) = self.draft, self.edit.changes
        if others or span not in draft.sorts or not can_fill(new):
            return self.codes, None
        marked = draft.edited(replace(self.edit, changes=((span, OPEN + new + CLOSE),)))
        before, _, rest = _safe(marked).partition(OPEN)
        expression, _, after = rest.partition(CLOSE)
        code = draft.own.compiled_once(before + draft.hole + after)
        return (self.base.codes if self.base else {}) | {draft.own: code}, Filling(expression)

    @property
    def line(self) -> int:
        return self.draft.origin(self.edit.changes[0][0][0])

    @property
    def signature(self) -> tuple[Any, ...]:
        return self.draft.own, self.line, [new for _, new in self.edit.changes]


class Workshop:
    def __init__(self, subject: Any) -> None:
        self.functions = own_functions(subject)
        self._versions: dict[int, Version] = {}
        self._watch = Helpers()
        self._strict = Helpers(is_strict=True)
        self._guarded: dict[OwnFunction, CodeType] = {}
        for own in self.functions:
            with suppress(SyntaxError, RecursionError):
                if has_loop(own.lines) and (tree := own.tree()):
                    self._guarded[own] = own.compiled(guarded(tree))

    def running(self, number: int, is_brief: bool = False) -> AbstractContextManager[None]:
        """Raises SyntaxError if the version's edit makes no sense.

        A hole is quick to make and slow to run, so it suits only a brief run.
        """
        if not number:
            return standing_in(self._guarded, self._watch)
        version = self._versions[number]
        codes, self._strict.filling = version.with_hole if is_brief else (version.codes, None)
        return standing_in(self._guarded | codes, self._strict)

    def listening(self, number: int) -> AbstractContextManager[None]:
        """Whatever is run inside decides which edits ``new_versions`` makes."""
        texts = self._versions[number].texts if number else {}
        functions = self._searched()
        drafts = [Draft(own, texts[own]) if own in texts else Draft.of(own) for own in functions]
        self._strict.drafts = [each for each in drafts if each]
        codes = {
            each.own: each.own.compiled(guarded(each.listening(place)))
            for place, each in enumerate(self._strict.drafts)
        }
        return standing_in(self._guarded | codes, self._strict)

    def new_versions(self, number: int, below: float) -> tuple[int, list[float], int]:
        """The first one's number, the cost of each in order, and the steps that the run took."""
        drafts = self._strict.drafts
        base = self._versions.get(number)
        found: dict[tuple[Draft, Any], Edit] = {}
        # A slip that was made once is often made again, as for the second of two players.
        again = base and base.draft.pattern(base.edit)
        for draft in drafts:
            for edit in edits_to(draft, drafts, max(below, base.edit.cost + 0.01 if base else 0)):
                if base and edit.kind == base.edit.kind and draft.pattern(edit) == again:
                    edit = replace(edit, cost=1.0)
                key = draft, edit.changes
                if edit.cost < (found[key].cost if key in found else below):
                    found[key] = edit
        ranked = sorted(found.items(), key=lambda each: _rank(each[0][0], each[1]))[:MOST_EDITS]
        first = len(self._versions) + 1
        for place, ((draft, _), edit) in enumerate(ranked, first):
            self._versions[place] = Version(base, draft, edit, drafts)
        return first, [edit.cost for _, edit in ranked], sum(each.steps for each in drafts)

    def describe(self, number: int) -> list[Any]:
        """The function, the line's number and text, and the kind of the version's last edit."""
        version = self._versions[number]
        return [*version.draft.own.quoted(version.line), version.edit.kind]

    def twins(self, number: int) -> list[list[Any]]:
        """The same for another line on which that edit could be made, if there is one."""
        version = self._versions[number]
        if found := twin(version.draft, version.edit, version.drafts):
            (draft, line), kind = found
            return [[*draft.own.quoted(line), kind]]
        return []

    def alone(self, number: int) -> int:
        """The version that has only this one's last edit, or 0 if there is none."""
        last = self._versions[number]
        same = (
            n for n, v in self._versions.items() if not v.base and v.edit.kind == last.edit.kind
        )
        return next((n for n in same if self._versions[n].signature == last.signature), 0)

    def _searched(self) -> list[OwnFunction]:
        is_long = sum(len(own.text) for own in self.functions) > LONGEST_ANSWER
        return [] if is_long else self.functions
