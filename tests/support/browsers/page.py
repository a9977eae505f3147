"""What a test can do with a tab or the panel, in either browser."""

import json
import time
from abc import ABC, abstractmethod
from pathlib import Path

TIMEOUT = 30


class PageError(Exception):
    """A script threw, or its page has gone."""


def until(condition, what, timeout=TIMEOUT):
    """The first true value of `condition()`. A page that is still loading may fail meanwhile."""
    deadline, last = time.monotonic() + timeout, None
    while time.monotonic() < deadline:
        try:
            if last := condition():
                return last
        except PageError as error:
            last = error
        time.sleep(0.03)
    raise TimeoutError(f"waited {timeout} s for {what}; last saw {last!r}")


class Page(ABC):
    id = None
    """The tab's id in the extension API. None for the panel."""

    def eval(self, expression, *args):
        """The JSON value of a JavaScript expression. It may use `await`, and finds the arguments in `args`."""
        # Firefox runs each in a new sandbox, with a global of its own and its own copy of each imported module.
        outcome = self._evaluate(
            f"""(async (globalThis, args) => JSON.stringify({{value: await ({expression}\n)}}))
            (window, {json.dumps(args)})
            .catch((error) => JSON.stringify({{error: `${{error}}`}}))"""
        )
        outcome = json.loads(outcome)
        if "error" in outcome:
            raise PageError(outcome["error"])
        return outcome.get("value")

    def run(self, statements, *args):
        """Like `eval`, for statements that may `return` a value."""
        return self.eval(f"(async () => {{ {statements}\n}})()", *args)

    def wait_until(self, expression, *args, timeout=TIMEOUT):
        """Waits for an expression to be true, and returns its value."""
        return until(lambda: self.eval(expression, *args), expression, timeout)

    def wait_for(self, selector, text="", timeout=TIMEOUT):
        """Waits for a visible element that matches and holds `text`, and returns all its text."""
        try:
            return self.wait_until(
                f"((found) => found && [found.innerText])({_FIND})", selector, text, timeout=timeout
            )[0]
        except TimeoutError:
            raise TimeoutError(f"no visible {selector!r} with {text!r} in:\n{self.text()[:2000]}") from None

    def wait_gone(self, selector, text="", timeout=TIMEOUT):
        self.wait_until(f"!{_FIND}", selector, text, timeout=timeout)

    def text(self, selector="body"):
        return self.eval("document.querySelector(args[0]).innerText", selector)

    def click(self, selector, text=""):
        """A real click on the first visible match that holds `text`, once it is enabled, uncovered and at rest.

        The page can still move between the aim and the click. A click that misses is swallowed and aimed again.
        """

        def lands():
            self._click_at(*self.run(_AIM, selector, text))
            try:
                return self.run(_LANDED, selector, text)
            except PageError:
                return True  # The click has closed the page or sent it elsewhere.

        until(lands, f"a click on {selector!r} with {text!r}")

    def type(self, selector, text):
        """Clicks a field and types at the end of what it holds."""
        self.click(selector)
        self.run(
            "const at = document.activeElement; if (at.selectionStart != null) at.selectionStart = at.value.length"
        )
        self._insert(text)

    def press(self, *chords):
        """Real key presses on whatever has the focus: `press("Enter")`, `press("Control+a", "Backspace")`."""
        for chord in chords:
            *modifiers, key = chord.split("+")
            self._press(key, modifiers)

    def screenshot(self, path):
        Path(path).parent.mkdir(parents=True, exist_ok=True)
        Path(path).write_bytes(self.picture())
        return Path(path)

    @abstractmethod
    def _evaluate(self, promise): ...

    @abstractmethod
    def _click_at(self, x, y): ...

    @abstractmethod
    def _insert(self, text): ...

    @abstractmethod
    def _press(self, key, modifiers): ...

    @abstractmethod
    def picture(self): ...


_FIND = """[...document.querySelectorAll(args[0])].find((element) =>
    element.checkVisibility({visibilityProperty: true}) && (element.innerText ?? "").includes(args[1]))"""
_AIM = f"""const find = () => {_FIND};
    const found = find();
    const holds = (node) => found.contains(node) || node?.closest?.("label")?.control === found;
    const aim = () => {{
        if (!found || found.disabled || found !== find()) throw new Error("not there, or disabled");
        found.scrollIntoView({{block: "nearest", behavior: "instant"}});
        const box = found.getClientRects()[0];
        const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
        const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
        if (!holds(document.elementFromPoint(x, y))) throw new Error("covered");
        return [x, y];
    }};
    aim();
    // Resize observers and scroll listeners run with the next frame, and may move it.
    if (!document.hidden) await new Promise((go) => {{
        requestAnimationFrame(() => setTimeout(go));
        setTimeout(go, 200);
    }});
    const point = aim();
    globalThis.rigClick?.end();
    const kinds = ["pointerdown", "mousedown", "pointerup", "mouseup", "click"];
    // A frame keeps its events to itself, and a list of choices opens on the press.
    const click = globalThis.rigClick = {{
        landed: found.matches("iframe"),
        end: () => kinds.forEach((kind) => globalThis.removeEventListener(kind, watch, true)),
    }};
    function watch(event) {{
        if (!event.isTrusted || click.landed) return;
        if (holds(event.target)) {{
            click.pressed ||= event.type.endsWith("down");
            click.landed = event.type === (found.matches("select") ? "mousedown" : "click");
        }} else {{
            event.stopImmediatePropagation();
            if (!event.type.startsWith("pointer")) event.preventDefault();
        }}
    }}
    for (const kind of kinds) globalThis.addEventListener(kind, watch, true);
    return point;"""
# With no record the page is a new one. What goes away when pressed cannot be clicked again.
_LANDED = f"""const click = globalThis.rigClick;
    delete globalThis.rigClick;
    click?.end();
    return !click || click.landed || (click.pressed && !{_FIND});"""
