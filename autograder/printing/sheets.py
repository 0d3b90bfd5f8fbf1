"""A trace set out as a quiz, and as its key."""

from random import Random
from typing import Any

import numpy as np

from autograder.printing.pages import Item
from autograder.printing.quizzes import Topic
from autograder.printing.rules import rule_in
from autograder.printing.traces import Trace, numbers_in
from autograder.printing.working import THEN, working
from banditbook.checks.cases import BANDIT, DUEL, unpack

Row = dict[str, str]


def sheet(topic: Topic, trace: Trace, number: int, state_rule: bool) -> Item:
    """A row's columns are in the order in which things happen in a round."""
    shown, feedback, (before, after) = _shown(trace), _feedback(trace), _workings(trace)
    choices, calls = _choices(trace), _calls(trace)
    if trace.is_certain and trace.problem.protocol == BANDIT:
        table = _table(shown, _rewards(trace), _blank(choices), _blank(calls))
    else:
        table = _table(shown, _blank(choices), feedback, _blank(calls))
    rule = f"**The rule.** {rule_in(topic.statement)}" * state_rule
    task = (
        f"**Your task.** {_setting(trace)} Write no code. Fill in the empty cells, and show your "
        "working below. Arms are numbered from 0. Keep four significant figures as you go."
    ) + " An answer within 0.01 is right." * (not trace.is_certain)
    key = _table(shown, before, _bold(choices), feedback, after, _bold(calls))
    return Item(f"Quiz {number}", f"{rule}\n\n{task}\n\n{table}", f"{_setting(trace)}\n\n{key}")


def _setting(trace: Trace) -> str:
    scripted = {name.partition("[")[0] for name in _scripts(trace)}
    values = [
        f"`{name}` = {_spelt(unpack(value))}"
        for name, value in trace.arguments.items()
        if name not in scripted
    ]
    words = f"Trace `{trace.problem.name}`" + f" with {', '.join(values)}" * bool(values) + "."
    if trace.is_certain and trace.problem.protocol == BANDIT:
        words += " The learner sees only the reward of the arm that it plays."
    if hasattr(trace.problem.reference, "chances"):
        words += " For its strategy, give the exact chance that it plays each arm."
    if trace.problem.protocol == DUEL:
        words += " A 1 means that the first arm won, and a 0 that the second did."
    return words


def _scripts(trace: Trace) -> dict[str, list[Any]]:
    return trace.scripts("Contexts") | trace.scripts("Probe")


def _shown(trace: Trace) -> list[Row]:
    """Each round's context, and the strategies of its inner learners."""
    verbs = dict.fromkeys(trace.scripts("Probe"), " proposes")
    return [
        {
            f"`{name}`{verbs.get(name, '')}": _spelt(script[place % len(script)])
            for name, script in _scripts(trace).items()
        }
        for place in range(len(trace.strategies))
    ]


def _feedback(trace: Trace) -> list[Row]:
    """What the learner is told. Arms are left out where they are the answer."""
    *arms, outcome = trace.problem.protocol
    names = [*(f"{arm} drawn" for arm in arms if not trace.is_certain), outcome]
    values = ([_spelt(unpack(each)) for each in told[-len(names) :]] for told in trace.feedback)
    return [*(dict(zip(names, each, strict=True)) for each in values), {}]


def _rewards(trace: Trace) -> list[Row]:
    """Where the student must find the arm, every arm needs a reward, or the table would tell."""
    rewards = [reward for _, reward in trace.feedback]
    rng, rows = Random(str(trace.feedback)), []
    for played, reward in trace.feedback:
        paid = [reward if arm == played else _like(rewards, rng) for arm in range(trace.n_arms)]
        rows.append({f"arm {arm} would pay": _spelt(each) for arm, each in enumerate(paid)})
    return [*rows, {}]


def _like(rewards: list[float], rng: Random) -> float:
    if all(each == round(each) for each in rewards):
        return rng.choice(rewards)
    return round(rng.uniform(min(rewards), max(rewards)), 1)


def _choices(trace: Trace) -> list[Row]:
    what = "arm" if trace.is_certain else "strategy"
    names = [f"first {what}", f"second {what}"] if trace.problem.protocol == DUEL else [what]
    strategies = np.reshape(trace.strategies, (-1, len(names), trace.n_arms))
    answers = strategies.argmax(axis=-1) if trace.is_certain else strategies
    return [dict(zip(names, map(_spelt, each), strict=True)) for each in answers]


def _calls(trace: Trace) -> list[Row]:
    return [
        {
            f"`{method.removesuffix('.update')}` is told": ", ".join(map(_spelt, told))
            for method, *told in calls
        }
        for calls in [*trace.calls[1:], []]
    ]


def _workings(trace: Trace) -> tuple[list[Row], list[Row]]:
    """The working that leads to each round's choice, and that which follows its feedback."""
    player, before, after = trace.player(), [], []
    contexts: list[Any] = next(iter(trace.scripts("Contexts").values()), [[]])
    for place, told in enumerate([*trace.feedback, []]):
        player.answer(trace.feedback[place - 1] if place else None)
        context = np.array(contexts[place % len(contexts)], float)
        shown = working(player.learner, context, [*map(unpack, told)])
        cells = {name: _spelt(value) for name, value in shown.items()}
        before.append({name: cells[name] for name in cells if not name.startswith(THEN)})
        after.append(
            {name.removeprefix(THEN): cells[name] for name in cells if name.startswith(THEN)}
        )
    return before, after


def _blank(rows: list[Row]) -> list[Row]:
    return [dict.fromkeys(row, "") for row in rows]


def _bold(rows: list[Row]) -> list[Row]:
    return [{name: f"**{cell}**" for name, cell in row.items()} for row in rows]


def _table(*parts: list[Row]) -> str:
    """The parts stand side by side. A cell that a round lacks has a dash."""
    columns = [("round", [str(t + 1) for t in range(len(parts[0]))])]
    for rows in parts:
        names = dict.fromkeys(name for row in sorted(rows, key=len, reverse=True) for name in row)
        columns += [(name, [row.get(name, "–") for row in rows]) for name in names]
    lines = zip(*([name, "---", *cells] for name, cells in columns), strict=True)
    return "\n".join(
        "| " + " | ".join(c.replace("|", r"\|") for c in each) + " |" for each in lines
    )


def _spelt(value: Any) -> str:
    value = value.tolist() if isinstance(value, np.ndarray | np.generic) else value
    if isinstance(value, list | tuple):
        if np.ndim(value) == 2:
            rows = r" \\ ".join(" & ".join(map(_spelt, row)) for row in value)
            return rf"$\begin{{pmatrix}} {rows} \end{{pmatrix}}$"
        return f"({', '.join(map(_spelt, value))})"
    if not numbers_in(value) or isinstance(value, bool):
        return str(value)
    return f"{round(value, 3 if abs(value) >= 0.1 else 4) + 0:.10g}".replace("-", "−")
