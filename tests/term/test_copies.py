"""Likely copies: what is evidence, and what the report makes of it."""

import os
import random
from pathlib import Path

import numpy as np
import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from autograder.copies import material
from autograder.copies.evidence import overlaps
from autograder.copies.pairs import MODEL, likely_pairs
from autograder.copies.runs import Text, marked, quotable, runs
from benchmarks.copies.__main__ import compare
from benchmarks.copies.disguises import renamed
from benchmarks.copies.writers import own_work
from tests.gradebook.weeks import RESULTS, email, right, run
from tests.grading.courses import cell, edit_source

NOTHING = quotable([])


def essay(seed, length=80):
    rng = random.Random(seed)
    return " ".join("".join(rng.choices("bcdfgklmnp", k=5)) for _ in range(length))


def pairs(texts, model="", given=""):
    def of(text):
        return runs([Text(text, False)], quotable([Text(given, False)]))

    answers = {str(number): {"q": of(text)} for number, text in enumerate(texts)}
    found = likely_pairs(answers, {"q": {MODEL: of(model)}})
    return {(each.student, each.other) for each in found}


def test_names_and_layout_do_not_matter_but_structure_does():
    first = "def f(x, n):\n    total = np.sqrt(x / n) + 1\n    return total"
    second = "def g(y,k):\n  self.out=np.sqrt( y/k )+1\n\n  return self.out"
    a, b, c = (
        runs([Text(each, True)], NOTHING) for each in (first, second, first.replace("/", "*"))
    )
    assert len(a) and a.tolist() == b.tolist() != c.tolist()


def test_the_weight_by_hand():
    # Two of four share nine of their ten runs of words, so p = 1/4.
    ours = [np.array([*range(1, 19, 2), last], np.uint32) for last in (21, 23)]
    others = [np.array([number], np.uint32) for number in (25, 27)]
    (found,) = overlaps(ours + others, [NOTHING])
    shared, not_shared = np.log((0.85 + 0.15 / 4) * 4), np.log(0.15) * 0.25 / (0.25 + 0.05)
    assert found.weight == pytest.approx((9 * shared + not_shared) / 2)


def test_runs_that_go_together_in_the_class_divide_one_weight():
    # Five of a hundred have the same six runs of words, so p = 4/100. Five is half trusted,
    # so a choice is midway between the six runs seen and the two assumed.
    phrase = np.arange(1, 13, 2, dtype=np.uint32)
    others = [np.array([number], np.uint32) for number in range(101, 291, 2)]
    found = overlaps([phrase] * 5 + others, [NOTHING])
    expected = 6 * np.log(0.85 * 25 + 0.15) / 4
    assert [each.weight for each in found] == pytest.approx([expected] * 10, rel=1e-4)


def test_stock_phrases_are_no_copy_but_as_many_words_of_ones_own_are():
    stock = [essay(seed, 7) for seed in range(1000, 1005)]
    texts = [f"{essay(seed, 30)} {stock[seed % 5] if seed < 50 else ''}" for seed in range(100)]
    stocked = [
        " ".join(f"{essay(seed + n, 1)} {e}" for n, e in enumerate(stock)) for seed in (200, 300)
    ]
    assert pairs([*texts, *stocked, essay(400, 35), essay(400, 35)]) == {("102", "103")}


def test_a_ring_does_not_hide_the_model_answer_that_it_copied():
    ring = [f"{essay(0, 40)} {essay(1, 20)}"] * 6  # Too little of it to be verbatim.
    found = pairs(ring + [essay(seed) for seed in range(2, 100)], model=essay(0, 80))
    assert {student for student, other in found if other == MODEL} == set(map(str, range(6)))


def test_what_everyone_writes_or_was_given_is_no_evidence():
    own = [essay(seed) for seed in range(20)]
    assert pairs([*own, own[3]]) == {("3", "20")}
    assert pairs([*own, own[3]], given=own[3]) == set()
    assert pairs([own[3]] * 20) == set()
    assert pairs([*own, "It is linear in T.", "It is linear in T.", "", ""]) == set()


def test_every_member_of_a_large_ring_is_shown():
    found = pairs([essay(0)] * 12 + [essay(seed) for seed in range(1, 100)])
    assert {each for pair in found for each in pair} == set(map(str, range(12)))


def test_a_model_answer_is_found_even_if_everyone_has_it():
    assert pairs([essay(0)] * 20, model=essay(0)) == {(str(each), MODEL) for each in range(20)}


@given(st.text(), st.booleans())
def test_marking_keeps_the_text_whole(text, is_code):
    whole = Text(text + "\nx = np.log(t) / n + 2 * y # one two three", is_code)
    assert "".join(piece for piece, _ in marked(whole, runs([whole], NOTHING))) == whole.text


def test_only_the_shared_passage_is_marked():
    text = Text("Early words here. Regret grows with the horizon. Other things follow.", False)
    shared = runs([Text("regrets grow? regret grows in a horizon", False)], NOTHING)
    assert [piece for piece, on in marked(text, shared) if on] == ["Regret grows with the horizon"]


def test_a_class_with_a_copy_of_a_classmate_and_one_of_the_reference():
    rng = random.Random(0)
    work = {f"s{number:02}": own_work(rng) for number in range(30)}
    work["s01"] |= {
        name: renamed(text, rng) for name, text in work["s00"].items() if "(b)" not in text
    }
    reference = Path(material.banditbook.__file__).parent / "learners"
    source = next(
        e for e in reference.glob("*.py") if "class SuccessiveElimination" in e.read_text()
    )
    work["s02"]["successive_elimination"] = renamed(source.read_text(), rng)
    found, _ = compare(work)
    assert [(e.student.student, e.other.student) for e in found.between] == [("s00", "s01")]
    assert [(e.student.student, e.other) for e in found.to_sources] == [
        ("s02", f"The reference's learners/{source.name}")
    ]


def section():
    return BeautifulSoup((RESULTS / "report.html").read_text(), "html.parser").find(id="similar")


def test_the_report_shows_text_as_text_and_tells_no_student(course, monkeypatch):
    quoted, shared = essay(8), f"<script>alert(1)</script></pre> {essay(9)}"
    edit_source(course, lambda nb: cell(nb, "why_statement").update(source=f"## Why?\n\n{quoted}"))
    texts = {"otter": shared, "heron": shared, "ibis": quoted, "koala": quoted, "newt": essay(1)}
    output = run(["grade", "sums", email("sent", **{s: right(why=t) for s, t in texts.items()})])
    (pair,) = section().select("details")
    assert "heron and otter" in pair.summary.get_text()
    assert [each.get_text() for each in pair.select("pre")] == [shared, shared]
    assert essay(9) in pair.mark.get_text() and not section().select("script")
    assert "heron" not in (RESULTS / "feedback/otter.html").read_text() and "copies" not in output

    monkeypatch.setattr(material, "runs", None)  # They have been kept.
    Path("course.toml").write_text('assignments.sums.groups = [["otter", "heron"]]')
    run("export sums")
    assert not section().select("details")


@pytest.mark.parametrize("fate", ["works", "fails", "dies", "is not started"])
def test_copies_are_found_whatever_becomes_of_the_helper(course, monkeypatch, fate):
    if fate == "is not started":
        monkeypatch.setattr("autograder.grading.processes.can_fork", lambda: False)
    elif fate != "works":
        job = {"fails": lambda *_: 1 / 0, "dies": lambda *_: os._exit(1)}[fate]
        monkeypatch.setattr("autograder.export.prepare_similar", job)
    texts = {"otter": essay(9), "heron": essay(9), "ibis": essay(1), "newt": essay(2)}
    run(["grade", "sums", email("sent", **{s: right(why=t) for s, t in texts.items()})])
    (pair,) = section().select("details")
    assert "heron and otter" in pair.summary.get_text()
