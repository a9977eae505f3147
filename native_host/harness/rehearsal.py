"""A recipe replayed in a scenario, on sites that log what reaches them, for a user who approves everything."""

from collections.abc import Callable, Mapping
from typing import Any

from native_host.harness.browser import Element, FakeBrowser, Form, Page
from native_host.harness.wire import Host, Json

SITE = "https://forms.example"
CHECKPOINT = {"do": "human", "note": "Check the form."}
_FORM = Form("/sent")


def field(name: str, **cues: str) -> Element:
    return Element("textbox", name, form=_FORM, cues=cues)


def send_button(name: str = "Send") -> Element:
    return Element("button", name, type="submit", form=_FORM)


def form_page() -> Page:
    return Page("A form.", [field("Town"), send_button()])


def aimed_at(do: str, element: Element, **more: object) -> Json:
    """A step as it would be recorded. Its parameter is called what its element is."""
    parameter = {"parameter": element.name} if do in ("fill", "select") else {}
    return {"do": do, "url": SITE, "cues": element.all_cues(), **parameter, **more}


def recipe_of(*steps: Json) -> Json:
    """It starts by opening the site."""
    names = dict.fromkeys(step["parameter"] for step in steps if "parameter" in step)
    opening = {"do": "navigate", "url": f"{SITE}/"}
    return {"name": "Errand", "steps": [opening, *steps], "parameters": [{"name": name} for name in names]}


class Rehearsal:
    def __init__(self, host: Host, pages: Mapping[str, Page], *steps: Json) -> None:
        self.host, self.browser = host, FakeBrowser(host, pages)
        self.browser.approve = "task"
        self.id = host.call("recipe.save", recipe=recipe_of(*steps))["id"]

    def run(self, values: Mapping[str, str], mode: str = "allow", **params: Any) -> Json:
        self.browser.log.clear()
        self.browser.heard.clear()
        return self.browser.replay(self.id, values, mode=mode, **params)

    def at_checkpoint(self, deed: Callable[[int], object]) -> None:
        """What the user does in the tab before resuming."""

        def hear(method: str, params: Json) -> None:
            if method == "agent.state" and params["state"] == "handed_over":
                deed(params["tab"])
                self.browser.control("resume")

        self.browser.on_message = hear

    def touched(self) -> list[tuple[str, str]]:
        return [(each.method, each.data) for each in self.browser.log if each.method != "get"]

    def cues(self, step: int) -> list[Json]:
        """As they are stored now."""
        [shown] = [each for each in self.host.call("recipe.list")["recipes"] if each["id"] == self.id]
        return list(shown["recipe"]["steps"][step]["cues"])
