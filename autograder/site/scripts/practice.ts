// Connects the practice boxes of a page. Nothing more is fetched until one is used.

import { chart } from "./practice/chart.ts";
import { LazyEditor } from "./practice/editor.ts";
import type { Action, Reply } from "./practice/messages.ts";
import { Python, Stopped } from "./practice/python.ts";
import { Saved } from "./practice/saved.ts";

const PASSED = "✓ This code has passed every check.";
const SLOW_MILLISECONDS = 10_000;

function preformatted(text: string, className = ""): HTMLElement {
  return Object.assign(document.createElement("pre"), { textContent: text, className });
}

class Box {
  readonly site: URL;
  readonly editor: LazyEditor;
  readonly saved: Saved;
  readonly stub: string;
  passedCode?: string;
  running?: Python;
  busy = false;

  constructor(readonly root: HTMLElement) {
    const area = this.part<HTMLTextAreaElement>("textarea");
    this.site = new URL(root.dataset.root!, location.href);
    this.stub = area.defaultValue;
    // Several courses may share one host, and so its storage.
    this.saved = new Saved(`practice ${this.site.pathname} ${root.dataset.name}`);
    this.editor = new LazyEditor(area, new URL("_static/practice-editor.js", this.site), {
      changed: () => this.edited(),
      submitted: () => this.run("check"),
    });
    this.restore();
    // Follow another tab, or the next key pressed here would overwrite its work.
    addEventListener("storage", ({ key }) => key === this.saved.key && this.restore());
    if (location.protocol !== "file:") area.addEventListener("focus", () => this.python().start());

    this.button("check").onclick = () => this.run("check");
    this.button("race").onclick = () => this.run("race");
    this.button("stop").onclick = () => this.running?.stop();
    this.button("reset").onclick = () => {
      if (this.editor.code === this.stub || !confirm("Delete your code and start again?")) return;
      this.editor.code = this.stub;
      this.edited();
      this.show();
    };
  }

  python(): Python {
    return this.running ?? Python.idle(new URL("_static/practice-worker.js", this.site));
  }

  part<Kind extends HTMLElement>(selector: string): Kind {
    return this.root.querySelector<Kind>(selector)!;
  }

  button(name: Action | "stop" | "reset"): HTMLButtonElement {
    return this.part(`button[name=${name}]`);
  }

  say(words: string): void {
    this.part(".practice-status").textContent = words;
  }

  show(...parts: (Node | string)[]): void {
    this.part(".practice-result").replaceChildren(...parts);
  }

  restore(): void {
    const work = this.saved.read();
    if (!work) return;
    if (work.passed) this.passedCode = work.code;
    if (work.code !== this.editor.code) this.editor.code = work.code;
    if (!this.busy) this.say(work.passed ? PASSED : "");
  }

  edited(): void {
    const work = { code: this.editor.code, passed: this.editor.code === this.passedCode };
    const kept = this.saved.write(work);
    if (this.busy) return;
    if (kept) this.say(work.passed ? PASSED : "");
    else this.say("This browser does not let the page save your code. Copy it before you leave.");
  }

  setBusy(busy: boolean, action: Action): void {
    const hadFocus = document.activeElement === this.button(busy ? action : "stop");
    this.busy = busy;
    this.root.classList.toggle("busy", busy);
    for (const name of ["check", "race", "reset"] as const) this.button(name).disabled = busy;
    this.button("stop").hidden = !busy;
    if (hadFocus) this.button(busy ? "stop" : action).focus({ preventScroll: true });
  }

  async run(action: Action): Promise<void> {
    if (this.busy) return;
    if (location.protocol === "file:") return this.explainServing();
    const { code } = this.editor;
    const box = new URL(`_static/practice/${this.root.dataset.name}.json`, this.site).href;
    let slow: ReturnType<typeof setTimeout> | undefined;
    const python = this.running = this.python();
    python.onReady = () => {
      this.say(action === "check" ? "Checking…" : "Racing…");
      const words = "Still running. If your code has an endless loop, press Stop.";
      slow = setTimeout(() => this.say(words), SLOW_MILLISECONDS);
    };
    if (python.ready) python.onReady();
    else this.say("Starting Python in your browser. The first time, it is a 17 MB download…");
    this.setBusy(true, action);
    try {
      this.report(await python.ask({ action, code, box, site: this.site.href }), code);
    } catch (error) {
      const stopped = error instanceof Stopped;
      this.say(stopped ? "Stopped." : "Python stopped working, or could not load. Try again.");
      this.show(...stopped ? [] : [preformatted(String(error), "practice-error")]);
    } finally {
      clearTimeout(slow);
      python.onReady = () => {};
      this.running = undefined;
      this.setBusy(false, action);
    }
  }

  report(reply: Reply, code: string): void {
    const result = this.part(".practice-result");
    if ("verdict" in reply) {
      result.innerHTML = reply.verdict; // The kit has escaped all that came from the code.
      this.passedCode = reply.passed ? code : undefined;
      this.edited();
      this.say(reply.passed ? "Solved. Now race it." : "Not right yet.");
    } else if ("curves" in reply) {
      this.show(...chart(reply.curves, this.root.clientWidth));
      this.say("The race is over. Lower is better, and a flat curve has stopped adding regret.");
    } else {
      this.show(preformatted(reply.error, "practice-error"));
      this.say("Your code could not run.");
    }
    if (reply.printed) result.append("Your code printed:", preformatted(reply.printed));
  }

  explainServing(): void {
    // On Windows the address has a slash before the drive's letter.
    const folder = decodeURIComponent(this.site.pathname).replace(/^\/(?=\w:)/, "");
    const address = `http://localhost:8000/${location.pathname.slice(this.site.pathname.length)}`;
    const link = Object.assign(document.createElement("a"), { href: address, text: address });
    this.say("A browser will not run Python in a page that was opened from disk.");
    const python = /^\w:/.test(folder) ? "py" : "python3";
    this.show(
      "Serve the site with this command:",
      preformatted(`${python} -m http.server --bind 127.0.0.1 --directory "${folder}"`),
      "Then open ",
      link,
      ", and copy your code there.",
    );
  }
}

for (const root of document.querySelectorAll<HTMLElement>(".practice-work")) new Box(root);
