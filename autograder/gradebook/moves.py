"""Whose marks a regrade moved: the same work, judged again, with another result."""

from contextlib import suppress

from autograder.course import Course
from autograder.course.words import counted
from autograder.gradebook.marks import NotGraded, read_results

Scores = dict[tuple[str, str, str], float]  # By student, the digest of their work, and question.


def automatic_marks(course: Course, assignment: str) -> Scores:
    """What the tests gave to the hand-ins that count, except where a marker has set the mark."""
    scores: Scores = {}
    with suppress(NotGraded):
        for result in read_results(course, assignment):
            if judgement := result.counted and result.counted.judgement:
                marked = {each.id for each in result.problems if each.manual_score is not None}
                for question, answer in judgement.answers.items():
                    if answer.score is not None and question not in marked:
                        scores[result.student, judgement.work, question] = answer.score
    return scores


def moved_marks(course: Course, assignment: str, before: Scores) -> list[str]:
    """Lines for the instructor."""
    now = automatic_marks(course, assignment) if before else {}
    lines = [
        f"  {student}: {question}, from {old:g} to {new:g}"
        for (student, work, question), new in now.items()
        if (old := before.get((student, work, question), new)) != new
    ]
    return [f"Grading again moved {counted(len(lines), 'mark')}:", *lines] if lines else []
