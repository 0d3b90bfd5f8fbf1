"""`banditbook quiz`: a different trace of a learner for each student, and the keys."""

import re

from autograder.course import Course
from autograder.course.secret import course_secret
from autograder.errors import CourseError
from autograder.printing.pages import write_pages
from autograder.printing.quizzes import MOST_QUIZZES, Topic, choose, topics
from autograder.printing.sheets import sheet
from autograder.problems.loading import located_errors, using_course
from banditbook.checks.cases import FUNCTION


def quiz(course: Course, name: str, count: int, seed: str, state_rule: bool) -> str:
    if count > MOST_QUIZZES:
        raise CourseError(f"At most {MOST_QUIZZES} quizzes can be made at once, and not {count}.")
    with using_course(course):
        topic, secret = _named(course, name), course_secret(course)
        try:
            with located_errors(course, f"the problem {name}"):
                traces = enumerate(choose(topic, count, secret, seed), 1)
                items = [sheet(topic, each, number, state_rule) for number, each in traces]
        except CourseError as error:
            raise CourseError(f"No quizzes were made on {name}: {error}.") from error
    title = f"{_title(topic)}, by hand (set {seed})"
    paper, key = write_pages(course, f"quiz {name} {seed}", title, items, separate=True)
    return f"Print {paper} from a browser: each quiz starts a new page.\nThe keys are in {key}."


def list_topics(course: Course) -> str:
    lines, secret = [], course_secret(course)
    with using_course(course):
        for assignment in course.assignments():
            for topic in _learners(course, assignment):
                try:
                    with located_errors(course, f"the problem {topic.name}"):
                        (any_one,) = choose(topic, 1, secret, "", pilot=1)
                        sheet(topic, any_one, 1, state_rule=False)
                    lines.append(f"{topic.name:28} {_title(topic)}")
                except CourseError as error:
                    lines.append(f"{topic.name:28} No quiz: {str(error).partition(', which')[0]}.")
    return "\n".join([*lines, "", "To print some: banditbook quiz PROBLEM --count 30"])


def _named(course: Course, name: str) -> Topic:
    assignment = name.partition(".")[0]
    if found := next((each for each in topics(course, assignment) if each.name == name), None):
        return found
    known = ", ".join(each.name for each in _learners(course, assignment))
    choice = f"choose from {known}" if known else f"{assignment} has no learner to trace"
    raise CourseError(f"There is no checked problem {name!r}: {choice}.")


def _learners(course: Course, assignment: str) -> list[Topic]:
    return [each for each in topics(course, assignment) if each.problem.protocol != FUNCTION]


def _title(topic: Topic) -> str:
    return re.sub(r"^\d+\. ", "", topic.title)
