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
        """A real click on the first visible match that holds `text`, once it is enabled and nothing covers it."""
        point = f"""((found) => {{
            if (!found || found.disabled) throw new Error("not there, or disabled");
            found.scrollIntoView({{block: "nearest", behavior: "instant"}});
            const box = found.getClientRects()[0];
            const x = (Math.max(box.left, 0) + Math.min(box.right, innerWidth)) / 2;
            const y = (Math.max(box.top, 0) + Math.min(box.bottom, innerHeight)) / 2;
            const top = document.elementFromPoint(x, y);
            if (!found.contains(top) && top?.closest("label")?.control !== found) throw new Error("covered");
            return [x, y];
        }})({_FIND})"""
        self._click_at(*until(lambda: self.eval(point, selector, text), f"a click on {selector!r} with {text!r}"))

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
        Path(path).write_bytes(self._picture())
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
    def _picture(self): ...


_FIND = """[...document.querySelectorAll(args[0])].find((element) =>
    element.checkVisibility({visibilityProperty: true}) && (element.innerText ?? "").includes(args[1]))"""
