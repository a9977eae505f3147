"""An agent's steps and a recipe's replay. On the wire, the fake browser's own time is left out."""

import time
from collections import defaultdict

from native_host.harness.agent_model import use
from native_host.harness.browser import Element, FakeBrowser, Page
from native_host.harness.rehearsal import SITE, aimed_at, field, recipe_of
from tests.benchmarks.speed.scene import Feature, sample, seconds
from tests.benchmarks.speed.stopwatch import shown_after
from tests.support.agent import RUN
from tests.support.recipes import Recipes

_PAGES = 3
_HTML = {
    "textbox": "<input aria-label='{0.name}'>",
    "button": "<button onclick='this.append(`!`)'>{0.name}</button>",
    "checkbox": "<label><input type=checkbox>{0.name}</label>",
    "link": "<a href='{0.href}'>{0.name}</a>",
}


class TimedBrowser(FakeBrowser):
    spent = 0.0

    def _answer(self, method, params):
        began = time.perf_counter()
        answer = super()._answer(method, params)
        self.spent += time.perf_counter() - began
        return answer


def served(browser, page, **where):
    controls = "".join(f"<li>{_HTML[each.role].format(each)}" for each in page.elements)
    return browser.sites.serve(f"<title>{page.title}</title><ul>{controls}</ul><p>{page.text}", **where)


class Step(Feature):
    """From one reply of the model to its next request."""

    usual, unit = 200, "controls"
    targets = {(label, "sidebar"): 100 for label in ("Fill a field", "Click")}

    def _page(self):
        elements = [Element("textbox", "Note"), Element("button", "Show more")]
        for number in range(self.size - len(elements)):
            role = self.inputs.chance.choice(["link", "link", "button", "checkbox"])
            elements.append(Element(role, self.inputs.words(3), href=f"/item/{number}" * (role == "link")))
        return Page(self.inputs.prose(30 * self.size), elements, "Catalogue")

    def _play(self, urls, left_out=lambda: 0):
        times = defaultdict(list)

        def timed(label, step):
            began = time.perf_counter() - left_out()
            seen = yield step
            times[label].append(self.model.received - left_out() - began)
            return seen

        def script():
            # From here on, each result comes with the outline or its changes.
            yield use("read", what="controls")
            for url in urls:
                seen = yield from timed("Open a page", use("navigate", url=url))
                yield from timed("Fill a field", use("fill", ref=seen.ref("textbox", "Note"), text="urgent"))
                yield from timed("Click", use("click", ref=seen.ref("button", "Show more")))
                yield from timed("Read the text", use("read"))

        self.model.play(script)
        return times

    def wire(self):
        pages = {f"{SITE}/{number}": self._page() for number in range(_PAGES + 1)}
        browser = TimedBrowser(self.host, pages, ["forms.example"])
        browser.approve = "task"
        start, *urls = pages
        times = self._play(urls, lambda: browser.spent)
        ended = browser.run("Go through the catalogue", start, mode="allow")
        assert {step["status"] for step in ended["steps"]} == {"done"}
        return times.items()

    def sidebar(self):
        start, *urls = (served(self.browser, self._page()) for _ in range(_PAGES + 1))
        self.browser.open_tab(start)
        times = self._play(urls)
        ended = Recipes(self.browser).perform(f"Go through {' and '.join(urls)}", "allow", "task")
        assert {step["status"] for step in ended.steps} == {"done"}
        return times.items()


class Replay(Feature):
    usual, unit = 5, "fields"
    LABEL = "Replay a form"

    def prepare(self):
        super().prepare()
        self.form = Page("A form.", [field(f"{self.inputs.faker.color_name()} {n}") for n in range(self.size)], "Form")

    def _saved(self, url):
        recipe = recipe_of(*(aimed_at("fill", each, url=url.rstrip("/")) for each in self.form.elements))
        recipe["steps"][0]["url"] = url
        for parameter in recipe["parameters"]:
            parameter["default"] = self.inputs.faker.city()
        self.values = {each["name"]: each["default"] for each in recipe["parameters"]}
        return self.host.call("recipe.save", recipe=recipe)["id"]

    def wire(self):
        id = self._saved(f"{SITE}/")

        def replay():
            browser = TimedBrowser(self.host, {f"{SITE}/": self.form})
            browser.approve = "task"
            took = seconds(browser.replay, id, self.values, mode="allow")
            assert sum(each.method == "fill" for each in browser.log) == self.size
            return took - browser.spent

        yield self.LABEL, sample(replay)
        self.host.call("recipe.delete", id=id)

    def sidebar(self):
        self._saved(served(self.browser, self.form, path="/"))
        panel = Recipes(self.browser)

        def replay():
            panel.pick("Errand")
            return shown_after(panel, lambda: panel.replay("allow"), f"{RUN}[data-ending=done]")

        yield self.LABEL, sample(replay)
