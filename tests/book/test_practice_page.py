"""The practice boxes in Chromium, in a course with no assignments and no decks."""

import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.book.building import CHAPTERS, build_cleanly, contents, copy_book, served, write
from tests.book.practice_answers import typed

PATIENCE = 120_000
RIGHT = typed("bandits")
ALWAYS_SHIFTS = RIGHT.replace("reward == 0", "1")
FIRST = """\
# One box

(protocol)=
## The rules

```{practice} bandits
```
"""


@pytest.fixture(scope="module")
def boxes(tmp_path_factory):
    root = tmp_path_factory.mktemp("practice site")
    copy_book(root)
    shutil.rmtree(root / "assignments")
    shutil.rmtree(root / "book/slides")
    (root / "assignments/source").mkdir(parents=True)
    others = "".join(f"```{{practice}} {name}\n```\n" for name in CHAPTERS if name != "bandits")
    files = {"book/index.md": "# Front\n", "book/bandits.md": FIRST, "course.toml": ""}
    files |= {"book/others.md": f"# More\n\n{others}", "_toc.yml": contents("bandits", "others")}
    write(root, files)
    return build_cleanly(root)


class Reader:
    def __init__(self, context, address, requests):
        self.context, self.address, self.requests = context, address, requests
        self.errors, self.outside = [], []
        context.set_default_timeout(PATIENCE)
        context.on("weberror", lambda error: self.errors.append(str(error.error)))
        context.on("request", self.note)
        self.tab = context.new_page()

    def note(self, request):
        if not request.url.startswith((self.address, "file:", "data:", "blob:")):
            self.outside.append(request.url)

    def open(self, page="bandits", name="bandits"):
        self.tab.goto(f"{self.address}book/{page}.html")
        return self.turn_to(name)

    def turn_to(self, name):
        self.box = self.tab.locator(f"#practice-{name}")
        self.status = self.box.get_by_role("status")
        self.result = self.box.locator(".practice-result")
        return self

    def write(self, code):
        self.box.get_by_role("textbox").click()
        self.box.locator(".cm-content").wait_for()
        self.tab.keyboard.press("ControlOrMeta+a")
        self.tab.keyboard.insert_text(code)

    def press(self, button, until):
        self.box.get_by_role("button", name=button, exact=True).click()
        expect(self.status).to_contain_text(until, timeout=PATIENCE)


@pytest.fixture
def reader(browser, boxes):
    requests = []
    with served(boxes, requests) as address, browser.new_context() as context:
        reader = Reader(context, address, requests)
        yield reader
    assert reader.errors == []
    assert reader.outside == []


def test_a_box_is_solved_wrongly_then_rightly_then_raced_and_is_still_solved_after_a_reload(reader):
    reader.tab.set_viewport_size({"width": 375, "height": 740})
    reader.open().write(ALWAYS_SHIFTS)
    reader.press("Check", until="Not right yet")
    wide = "all => all.map(e => e.scrollWidth > e.clientWidth)"
    assert reader.box.locator(".cm-scroller, div:has(> table)").evaluate_all(wide) == [False] * 2
    expect(reader.result).to_contain_text("moves on after every pull")
    expect(reader.result).to_contain_text("Look at round 2")
    hint = reader.result.get_by_role("link", name="The rules")
    expect(hint).to_have_attribute("href", f"{reader.address}book/bandits.html#protocol")

    reader.write(RIGHT)
    reader.press("Check", until="Solved")
    reader.press("Race", until="The race is over")
    yours, reference, *_ = reader.result.locator("li b").all_inner_texts()
    assert yours == reference
    assert float(yours) == pytest.approx(300 * 0.3 * 2 / 7, abs=1.5)
    found = Axe().run(reader.tab, context=".practice").response["violations"]
    assert [each["id"] for each in found if each["impact"] in ("serious", "critical")] == []

    reader.tab.reload()
    expect(reader.box.get_by_role("textbox")).to_have_value(RIGHT)
    expect(reader.status).to_contain_text("has passed")
    reader.write(ALWAYS_SHIFTS)
    expect(reader.status).to_be_empty()


def test_an_endless_loop_can_be_stopped_and_the_next_check_works(reader):
    reader.open().write("while True: pass")
    reader.press("Check", until="Checking")
    reader.press("Stop", until="Stopped")
    reader.write(
        "print('<img src=x>')\n" + RIGHT.replace("self.losses +=", "raise KeyError('<b>') #")
    )
    reader.press("Check", until="Not right yet")
    expect(reader.result).to_contain_text("KeyError: '<b>'")
    expect(reader.result).to_contain_text("<img src=x>")


def test_the_other_boxes_pass_and_race_on_a_phone_in_one_python(reader):
    reader.tab.set_viewport_size({"width": 375, "height": 740})
    reader.open("others", CHAPTERS[1])
    for name in CHAPTERS[1:]:
        reader.turn_to(name).write(typed(name))
        reader.press("Check", until="Solved")
        reader.press("Race", until="The race is over")
    assert reader.tab.evaluate("document.documentElement.scrollWidth") == 375
    assert len(reader.tab.workers) == 1

    # A box that never ends holds up no other, and is stopped alone.
    reader.write("while True: pass")
    reader.press("Check", until="Checking")
    reader.turn_to(CHAPTERS[1]).press("Check", until="Solved")
    reader.turn_to(CHAPTERS[-1]).press("Stop", until="Stopped")
    expect(reader.turn_to(CHAPTERS[1]).status).to_contain_text("Solved")


def test_someone_who_only_reads_fetches_neither_python_nor_the_editor(reader):
    reader.open().box.scroll_into_view_if_needed()
    reader.tab.wait_for_load_state("networkidle")
    fetched = {path.partition("?")[0].partition("_static/")[2] for path in reader.requests}
    assert {name for name in fetched if "practice" in name} == {"practice.css", "practice.js"}


def test_a_second_tab_follows_the_first_and_starting_again_asks(reader):
    other = reader.context.new_page()
    other.goto(f"{reader.address}book/bandits.html")
    reader.open().write("x = 1")
    expect(other.locator(".practice textarea")).to_have_value("x = 1")
    reader.box.get_by_role("button", name="Start again").click()  # Playwright answers no.
    expect(reader.box.get_by_role("textbox")).to_have_text("x = 1")
    reader.tab.on("dialog", lambda dialog: dialog.accept())
    reader.box.get_by_role("button", name="Start again").click()
    expect(reader.box.get_by_role("textbox")).to_contain_text("NotImplementedError")


def test_a_failed_download_is_reported_and_can_be_tried_again(reader, boxes):
    kit = boxes / "_static/practice/kit.zip"
    away = kit.rename(kit.with_suffix(".away"))
    try:
        reader.open().press("Check", until="could not load")
    finally:
        away.rename(kit)
    expect(reader.result).to_contain_text("kit.zip gave 404")
    reader.press("Check", until="Not right yet")


def test_opened_from_disk_a_box_says_how_to_serve_the_site(reader, boxes):
    reader.tab.goto((boxes / "book/bandits.html").as_uri())
    reader.turn_to("bandits").press("Check", until="opened from disk")
    expect(reader.result).to_contain_text(f'http.server --bind 127.0.0.1 --directory "{boxes}/"')
    expect(reader.result).to_contain_text("http://localhost:8000/book/bandits.html")


def test_the_faulty_line_is_found_in_the_browser_even_if_it_is_an_endless_loop(reader):
    lines = RIGHT.rstrip().split("\n")
    indent = lines[-1].removesuffix(lines[-1].lstrip())
    reader.open().write("\n".join([*lines[:-1], f"{indent}while arm >= 0: pass", lines[-1]]))
    reader.press("Check", until="Not right yet")
    expect(reader.result).to_contain_text("This loop does not end")
    expect(reader.result).to_contain_text(f"would make your answer pass. Look at line {len(lines)}")
