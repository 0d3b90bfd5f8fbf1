"""The `banditbook` command. Each command imports what it needs, so that --help is instant."""

import io
import os
import shlex
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from autograder.course import Course
from autograder.course.overheads import cut_overheads
from autograder.errors import CourseError, GraderFault

if TYPE_CHECKING:
    from autograder.export.final_marks import Standings

UNFINISHED = 3


class Commands(click.Group):
    """Turns what the instructor can put right into one line, with no traceback."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)  # in the order of a week

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except (CourseError, GraderFault) as error:
            raise click.ClickException(str(error)) from error
        except ModuleNotFoundError as error:
            raise click.ClickException(
                f"This command needs the `instructor` extra ({error.name} is missing). "
                'In a clone of the repository, run: pip install ".[instructor]"'
            ) from error
        except OSError as error:
            if isinstance(error, BrokenPipeError):  # click ends quietly, as after `| head`.
                raise
            what = f"Cannot use {error.filename}" if error.filename else "Stopped"
            raise click.ClickException(f"{what}: {error.strerror or error}.") from error


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    epilog="Exit codes: 0 done; 1 stopped, with the reason; 2 wrong usage; "
    "3 results written, but the grader failed on some hand-ins.",
)
@click.version_option(package_name="banditbook")
def main() -> None:
    """Run a course on bandits and learning in games.

    \b
    A week:
      banditbook release ps2
      banditbook grade ps2 download.zip --gradebook export.csv
      banditbook mark
      banditbook export ps2
    """
    cut_overheads()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal can show every name.


course_option = click.option(
    "--course",
    "folder",
    default=".",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="The course folder.  [default: the current folder]",
)
no_sandbox_option = click.option(
    "--no-sandbox",
    is_flag=True,
    help="Let students' code reach your files and the network. Only for code that you trust.",
)
portable_option = click.option(
    "--portable",
    is_flag=True,
    expose_value=False,
    callback=lambda _context, _option, on: on and os.environ.update(BANDITBOOK_SANDBOX="portable"),
    help="Use the WebAssembly sandbox. It is the default where the native one is missing.",
)
gradebook_option = click.option(
    "--gradebook",
    metavar="CSV",
    type=click.Path(path_type=Path),
    help="Canvas's gradebook export or Moodle's grading worksheet. It is remembered.",
)


@main.command()
@click.argument("folder", metavar="DIR", type=click.Path(path_type=Path))
def init(folder: Path) -> None:
    """Make a private course folder: book, assignments, settings.

    DIR must be new or empty. It holds the solutions, so only you can read it.
    """
    from autograder.commands.init import init

    init(folder)


@main.command()
@click.argument("assignment")
@portable_option
@course_option
def release(assignment: str, folder: Path) -> None:
    """Write the notebook and the zip that students get."""
    from autograder.release import release

    course = _open(folder, assignment)
    click.echo(f"Give students {release(course, assignment, course.settings.limits, click.echo)}")


@main.command()
@click.argument("assignment")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@gradebook_option
@no_sandbox_option
@portable_option
@course_option
def grade(
    assignment: str, path: Path | None, gradebook: Path | None, no_sandbox: bool, folder: Path
) -> None:
    """Grade hand-ins, and write marks, feedback and a report.

    PATH is a Canvas or Moodle download, or a folder with one <student>.ipynb or one <student>/
    each. Without PATH, grades what `nbgrader collect` gathered. Grade as often as you like: each
    student's newest hand-in counts, and manual marks are kept.
    """
    from autograder.commands.grade import grade

    course = _open(folder, assignment)
    warn = partial(click.echo, err=True)
    _summarise(grade(course, assignment, path, gradebook, not no_sandbox, warn), course, folder)


@main.command()
@click.argument("assignment")
@no_sandbox_option
@portable_option
@course_option
def fetch(assignment: str, no_sandbox: bool, folder: Path) -> None:
    """Read hand-ins, times and the class list from Canvas, and grade.

    It needs canvas_url in course.toml, and an access token in the environment variable
    CANVAS_TOKEN. It changes nothing in Canvas.
    """
    from autograder.commands.fetch import fetch

    course = _open(folder, assignment)
    table, broken = fetch(course, assignment, not no_sandbox)
    _summarise(table, course, folder)
    if broken:
        click.echo(f"The files of {', '.join(broken)} did not come whole: fetch again.", err=True)
        raise SystemExit(UNFINISHED)


@main.command()
@click.argument("assignment", required=False)
@click.option("--port", type=click.IntRange(0, 65535), help="[default: the course's own]")
@click.option("--no-browser", is_flag=True, help="Only print the address.")
@course_option
def mark(assignment: str | None, port: int | None, no_browser: bool, folder: Path) -> None:
    """Open the marking page, for written answers and overrides.

    It listens on this computer only, with a token. Stop it with Ctrl-C, then run `export`.
    """
    from autograder.commands.mark import mark

    course = _open(folder, assignment) if assignment else Course.at(folder)
    mark(course, assignment, port, not no_browser, click.echo)


@main.command()
@click.argument("assignment")
@click.option("--markers", required=True, metavar="A,B", help="Their names, with commas between.")
@click.option(
    "--by", type=click.Choice(["question", "student"]), default="question", show_default=True
)
@course_option
def packets(assignment: str, markers: str, by: str, folder: Path) -> None:
    """Divide the marking into one offline page for each TA.

    A packet has the answers that still need a mark, and no secret, hidden test or student's name.
    """
    from autograder.commands.packets import packets

    click.echo(packets(_open(folder, assignment), assignment, markers, by))


@main.command()
@click.argument("assignment")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path))
@course_option
def merge(assignment: str, files: tuple[Path, ...], folder: Path) -> None:
    """Take in the marks that packets saved, and write the results.

    Give files in any order, and as often as you like. No mark is overwritten.
    """
    from autograder.commands.merge import merge

    course = _open(folder, assignment)
    _summarise(merge(course, assignment, files, click.echo), course, folder)


@main.command()
@click.argument("assignment")
@gradebook_option
@course_option
def export(assignment: str, gradebook: Path | None, folder: Path) -> None:
    """Write the results again, after marking or a new late policy."""
    from autograder.commands.export import export

    course = _open(folder, assignment)
    _summarise(export(course, assignment, gradebook), course, folder)


@main.command()
@click.argument("assignment")
@click.argument("student")
@click.argument("which", metavar="[NUMBER|none]", required=False)
@course_option
def choose(assignment: str, student: str, which: str | None, folder: Path) -> None:
    """List a student's hand-ins, or fix the one that counts."""
    from autograder.commands.choose import choose, list_hand_ins

    course = _open(folder, assignment)
    if which is None:
        click.echo(list_hand_ins(course, assignment, student))
        command = shlex.join(["banditbook", "choose", assignment, student, "NUMBER"])
        click.echo(f"\nTo fix the one that counts: {command}{_course_option(folder)}")
    else:
        _summarise(choose(course, assignment, student, which), course, folder)


@main.command()
@click.argument("assignment")
@click.argument("cause", required=False)
@click.argument("ruling", required=False)
@click.option("--student", "students", metavar="ID", multiple=True, help="Only for this student.")
@course_option
def decide(
    assignment: str, cause: str | None, ruling: str | None, students: tuple[str], folder: Path
) -> None:
    """List why marks wait, or clear one cause for the whole class.

    The list gives the rulings that each cause can have. The ruling `undo` takes one back.
    """
    from autograder.commands.decide import decide, list_causes

    course = _open(folder, assignment)
    if cause is None:
        click.echo(list_causes(course, assignment, _course_option(folder)))
    else:
        _summarise(decide(course, assignment, cause, ruling or "", students), course, folder)


@main.command()
@click.argument("assignment")
@click.argument("student")
@course_option
def explain(assignment: str, student: str, folder: Path) -> None:
    """Show why a student has their mark, and how it has changed."""
    from autograder.commands.explain import explain

    click.echo(explain(_open(folder, assignment), assignment, student))


@main.command()
@course_option
def totals(folder: Path) -> None:
    """Work out the term's marks, with weights and dropped scores.

    A total that a mark still waits for is left empty, with the reason beside it.
    """
    from autograder.commands.totals import totals

    click.echo(totals(Course.at(folder)))


@main.command()
@click.argument("assignment")
@course_option
def renumber(assignment: str, folder: Path) -> None:
    """Make numbers, stated points and the last check match the cells.

    Run it after you add, drop or move a question, or change a cell's points.
    """
    from autograder.commands.renumber import renumber

    click.echo(renumber(Course.at(folder), assignment))


@main.command()
@click.argument("assignment", metavar="NAME")
@click.argument("questions", nargs=-1, required=True)
@click.option("--title", help="The notebook's heading.  [default: its name]")
@course_option
def assemble(assignment: str, questions: tuple[str, ...], title: str | None, folder: Path) -> None:
    """Make a new assignment from existing questions.

    For example: banditbook assemble midterm ps1.greedy ps2.ucb ps2.elimination_proof
    """
    from autograder.commands.assemble import assemble

    click.echo(assemble(Course.at(folder), assignment, questions, title))


@main.command()
@click.argument("problem")
@click.option("--secrets", default=20, show_default=True, type=click.IntRange(min=1))
@course_option
def samples(problem: str, secrets: int, folder: Path) -> None:
    """Try a problem, such as ps2.ucb, on its sample answers."""
    from autograder.commands.samples import samples

    samples(Course.at(folder), problem, secrets, click.echo)


@main.command()
@click.argument("questions", nargs=-1)
@click.option("--title", default="Exam", show_default=True, help="It names the files too.")
@course_option
def exam(questions: tuple[str, ...], title: str, folder: Path) -> None:
    """List the exam questions, or write a paper and its key.

    For example: banditbook exam optimism exp3.2 --title Midterm
    """
    from autograder.commands.exam import exam, list_questions

    course = Course.at(folder)
    click.echo(exam(course, questions, title) if questions else list_questions(course))


@main.command()
@click.argument("problem", required=False)
@click.option("--count", default=30, show_default=True, type=click.IntRange(min=1))
@click.option("--seed", default="1", show_default=True, help="Any word. Each gives its own set.")
@click.option("--no-rule", is_flag=True, help="Name the learner, but do not state its rule.")
@course_option
def quiz(problem: str | None, count: int, seed: str, no_rule: bool, folder: Path) -> None:
    """Write different traces of a learner to work by hand, with keys.

    PROBLEM is a learner of the homework, such as ps2.ucb. Without it, lists them. The same seed
    gives the same quizzes, but only with this course's secret.
    """
    from autograder.commands.quiz import list_topics, quiz

    course = Course.at(folder)
    click.echo(quiz(course, problem, count, seed, not no_rule) if problem else list_topics(course))


@main.command()
@click.argument("assignment")
@course_option
def gradescope(assignment: str, folder: Path) -> None:
    """Write a Gradescope autograder zip."""
    from autograder.commands.gradescope import gradescope

    click.echo(gradescope(_open(folder, assignment), assignment))


@main.command("new-term")
@click.argument("target", metavar="DIR", type=click.Path(path_type=Path))
@course_option
def new_term(target: Path, folder: Path) -> None:
    """Copy the course for a new class, with no students or dates.

    DIR must be new or empty. It gets your material and settings, and a new secret.
    """
    from autograder.commands.new_term import new_term

    new_term(Course.at(folder), target)


@main.command()
@click.option(
    "--include",
    multiple=True,
    metavar="ASSIGNMENT",
    help="Change this assignment too, although it is released or graded. Can be repeated.",
)
@click.option("--dry-run", is_flag=True, help="Say what would change, and change nothing.")
@course_option
def upgrade(include: tuple[str, ...], dry_run: bool, folder: Path) -> None:
    """Merge this version's book and assignments with your edits.

    It makes a backup first. Where you and banditbook changed the same lines, both are kept and
    marked, and the exit code is 1.
    """
    from autograder.commands.upgrade import upgrade

    upgrade(Course.at(folder), include, dry_run)


@main.command()
@portable_option
def demo() -> None:
    """Try everything on a made-up class, in ./demo.

    Releases every assignment, grades a made-up Canvas download and builds the site.
    """
    from autograder.commands.demo import run_demo

    run_demo(Path("demo"), click.echo)


def _open(folder: Path, assignment: str) -> Course:
    course = Course.at(folder)
    course.source_folder(assignment)  # refuses an unknown name
    return course


def _course_option(folder: Path) -> str:
    return "" if folder == Path() else f" --course {shlex.quote(str(folder))}"


def _summarise(table: "Standings", course: Course, folder: Path) -> None:
    from autograder.export.summary import summary

    click.echo(summary(table, course, _course_option(folder)))
    if table.faults:
        click.echo(
            f"The grader did not finish {table.faults} of the hand-ins: see above.", err=True
        )
        raise SystemExit(UNFINISHED)
