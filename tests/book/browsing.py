"""Open the site's pages in Chromium, on a phone or a laptop."""

from axe_playwright_python.sync_playwright import Axe

# A phone's browser keeps some of its 667 px for itself.
PHONE = {"viewport": {"width": 375, "height": 600}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 640}}
PROJECTOR = {"viewport": {"width": 1280, "height": 720}}


class Visit:
    """An open tab, and what has gone wrong in it.

    Typesetting is most of the cost of opening a chapter, so a test may do without ``maths``
    if it depends on neither the formulas nor the width of the page.
    """

    def __init__(self, browser, address, path, device, maths=True):
        self.errors, self.outside = [], []
        self.tab = browser.new_page(**device, reduced_motion="reduce")
        self.tab.set_default_timeout(120_000)
        self.tab.on("pageerror", lambda error: self.errors.append(str(error)))
        self.tab.on("console", self.note)
        self.tab.route(lambda url: not url.startswith(address), self.refuse)
        if not maths:
            self.tab.route("**/mathjax/*.js*", lambda route: route.fulfill(body=""))
        self.tab.goto(address + path)
        self.tab.wait_for_selector("html.typeset")

    def note(self, message):
        if message.type == "error":  # A missing file is one.
            self.errors.append(f"{message.text} {message.location['url']}")

    def refuse(self, route):
        self.outside.append(route.request.url)
        route.abort()

    def __enter__(self):
        return self.tab

    def __exit__(self, *_):
        self.tab.close()
        assert self.errors == self.outside == [], (self.errors, self.outside)


def axe_faults(tab, within=None, impacts=("minor", "moderate", "serious", "critical")):
    if not tab.evaluate("'axe' in window"):
        tab.evaluate(Axe().axe_script)
    options = {"resultTypes": ["violations"], "preload": False}
    check = "async ([within, options]) => (await axe.run(within ?? document, options)).violations"
    return {
        fault["id"]: [node["html"][:120] for node in fault["nodes"][:3]]
        for fault in tab.evaluate(check, [within, options])
        if fault["impact"] in impacts
    }


def serious_faults(tab, theme, within=None):
    """What axe finds that is serious or critical, in the light or the dark."""
    tab.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
    return axe_faults(tab, within, ("serious", "critical"))


def assert_accessible(tab, within):
    for theme in ("light", "dark"):
        faults = serious_faults(tab, theme, within)
        assert faults == {}, f"{theme}: {faults}"
