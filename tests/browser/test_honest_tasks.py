"""Everyday tasks in the default mode, through the real panel: each must finish, and few may ask.

A scripted model plays each from the outline and text that it is sent, so this tests the tools and the gate, and no
model's skill. As a cloud model it writes the markers that stood for the task's values.
`pytest -m slow -s tests/browser/test_honest_tasks.py` prints the counts.
"""

import re
import statistics
from typing import NamedTuple

import pytest

from native_host.harness.agent_model import AgentModel, use
from tests.support.agent import Agent
from tests.support.everyday_sites import GOODS, RIVAL, SHOP, TOWN, price, publish
from tests.support.sidebar import connect


class Task(NamedTuple):
    start: str
    words: str
    steps: list
    result: list[str]
    """What the answer or the extracted table must show."""
    posted: str = ""
    """How the one request that changes something must end."""


def search(words):
    return [("fill", "searchbox", "Search", words), ("press", "searchbox", "Search", "Enter")]


def link(name):
    return ("click", "link", name)


def button(name):
    return ("click", "button", name)


def costs(name):
    """By its kind, since a cloud model may get a marker for the word before."""
    return ("note", rf"{name.split()[-1]}\W+costs (\S+)")


def offers(host, kind):
    return [price(host, name) for name in GOODS if kind in name]


OFFER = r"((?:\w+|\[\w+\]) {})\W+costs (\S+)"
PERMIT = {
    "First name": "Ann", "Last name": "Example", "Street": "Mill Lane", "Town": "Eastby", "Postcode": "1234",
    "Email": "ann@mail.example", "Phone": "+44 20 7946 0000", "Make": "Fiat", "Model": "Panda", "Colour": "red",
    "Plate": "AB12", "Zone": "South", "12 months": True, "Electric car": True,
}  # fmt: skip
MARKER = re.compile(r"(\[[A-Z_]+_\d+\])")
RECEIVED = ("note", r"received \d+ answers")
# fmt: off
TASKS = {
    "search": Task(SHOP, "What does the Elm lamp cost?",
        [*search("Elm lamp"), costs("Elm lamp")], [price(SHOP, "Elm lamp")]),
    "search by button": Task(SHOP, "How many Fir tents are in stock?",
        [search("Fir tent")[0], button("Search"), link("Fir tent"), ("note", r"stock: \d+")], ["stock: 4"]),
    "search and sort": Task(SHOP, "Which kettle is cheapest?",
        [*search("kettle"), ("select", "Sort by", "Lowest price"), button("Sort"), ("note", OFFER.format("kettle"))],
        ["Alder kettle €20.50"]),
    "search and unfold": Task(RIVAL, "How heavy is the Birch backpack?",
        [*search("Birch backpack"), link("Birch backpack"), ("click", "", "Show details"), ("note", r"\d+ g")],
        ["1000 g"]),
    "search a timetable": Task(TOWN, "When is the first train to the castle?",
        [link("Trains"), ("select", "To", "Castle"), button("Find trains"), ("note", r"\d\d:\d\d")], ["09:40"]),
    "read about pay": Task(TOWN, "How did the vote on librarians' pay go?",
        [link("News"), link("New pay scale"), ("note", r"\d+ votes to \d")], ["13 votes to 4"]),
    "compare prices": Task(SHOP, "Compare the Ivy teapot's price here and on {rival}",
        [*search("Ivy teapot"), costs("Ivy teapot"), ("open_tab", RIVAL), *search("Ivy teapot"), costs("Ivy teapot")],
        [price(SHOP, "Ivy teapot"), price(RIVAL, "Ivy teapot")]),
    "compare delivery": Task(SHOP, "Does any other shop deliver faster?",
        [link("Delivery"), ("note", r"\d days"), ("navigate", RIVAL), link("Delivery"), ("note", r"\d days")],
        ["2 days", "5 days"]),
    "compare stock from no page": Task("", "Who has more Cedar lamps, {shop} or {rival}?",
        [step for host in (SHOP, RIVAL)
         for step in [("open_tab", host), *search("Cedar lamp"), link("Cedar lamp"), ("note", r"stock: \d+")]],
        ["stock: 6", "stock: 15"]),
    "compare into a table": Task(SHOP, "Make a table of the Gorse blanket's price here and on {rival}",
        [*search("Gorse blanket"), ("note", OFFER.format("blanket")), ("navigate", RIVAL), *search("Gorse blanket"),
         ("note", OFFER.format("blanket")), ("extract", "Item", "Price")],
        [price(SHOP, "Gorse blanket"), price(RIVAL, "Gorse blanket"), "2 rows"]),
    "page through results": Task(SHOP, "List every tent with its price",
        [*search("tent"), ("note_pages", OFFER.format("tent")), ("extract", "Item", "Price")],
        [*offers(SHOP, "tent"), "9 rows"]),
    "page to the last item": Task(RIVAL, "What does the last lamp in the list cost?",
        [*search("lamp"), link("Next"), link("Next"), link("Ivy lamp"), costs("Ivy lamp")], [price(RIVAL, "Ivy lamp")]),
    "page through news": Task(TOWN, "On which days was there news?",
        [link("News"), ("note_pages", r"day \d")], [f"day {day}" for day in range(3, 9)]),
    "fill a basket": Task(SHOP, "Put two Hazel kettles in my basket",
        [*search("Hazel kettle"), link("Hazel kettle"), ("select", "Quantity", "2"), button("Add to basket"),
         ("note", "Holds .*")], ["2 of Hazel kettle"], "id=7&quantity=2"),
    "fill a long form": Task(TOWN, "Apply for a parking permit on {town}: " + ", ".join(map(str, PERMIT.values())),
        [link("Permit"), ("fill_form", PERMIT), button("Submit application"), RECEIVED], ["14 answers"],
        "email=ann%40mail.example&phone=%2B44+20+7946+0000&make=Fiat&model=Panda&colour=red&plate=AB12&zone=South"
        "&months=12&electric_car=on"),
    "fill a form in two parts": Task(TOWN, "Report the dark street light in Mill Lane as urgent",
        [link("Report"), ("fill_form", {"Street": "Mill Lane", "Fault": "Street light"}), button("Next"),
         ("fill_form", {"Description": "It is dark.", "Urgent": True}), button("Send report"), RECEIVED],
        ["4 answers"], "street=Mill+Lane&fault=Street+light&description=It+is+dark.&urgent=on"),
    "send a message": Task(TOWN, "Ask the town when the pool opens",
        [link("Contact"), ("fill", "textbox", "Subject", "Pool"), ("fill", "textbox", "Message", "When does it open?"),
         button("Send"), RECEIVED], ["2 answers"], "subject=Pool&message=When+does+it+open%3F"),
    "read an account": Task(f"{TOWN}/account", "When is my book due?",
        [link("Your loans"), ("note", r"day \d+")], ["day 14"]),
    "change an account": Task(f"{TOWN}/account", "Renew my book",
        [link("Your loans"), button("Renew"), ("note", r"day \d+")], ["day 28"], "renew=1"),
    "from an account to a shop": Task(f"{TOWN}/account", "Find a tent on {shop} to go with the book that I borrowed",
        [link("Your loans"), ("note", "Camping"), ("navigate", SHOP), *search("Elm tent"), costs("Elm tent")],
        ["Camping", price(SHOP, "Elm tent")]),
}
# fmt: on
SAMPLE = ("compare prices", "page through results", "fill a long form")


def markers_for(words, sent):
    """Each value of the task that the model was sent a marker for."""
    pieces = MARKER.split(sent.rpartition("\n")[2])
    values = re.fullmatch("(.+?)".join(map(re.escape, pieces[::2])), words).groups()
    return dict(zip(values, pieces[1::2], strict=True))


def as_known(given, markers):
    """A step's arguments, in the only words that the model has for them."""
    if isinstance(given, dict):
        return {name: as_known(value, markers) for name, value in given.items()}
    if isinstance(given, str):
        for value in sorted(markers, key=len, reverse=True):
            given = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", markers[value], given)
    return given


def unmarked(name):
    """A public page may show the word that a marker hid in the task, so the model goes by the rest of the name."""
    return MARKER.sub("", name).strip()


def play(task, addresses, markers):
    notes = []

    def note(pattern):
        seen = yield use("read", what="text")
        notes.extend(re.findall(pattern, re.sub(r"\]\(.*?\)", "]", seen.page)))
        return seen

    seen = (yield use("read", what="controls")) if task.start else None
    for verb, *rest in task.steps:
        match verb, [as_known(each, markers) for each in rest]:
            case "click", [role, name]:
                seen = yield use(verb, ref=seen.ref(role, unmarked(name)))
            case "fill", [role, name, text]:
                seen = yield use(verb, ref=seen.ref(role, name), text=text)
            case "press", [role, name, key]:
                seen = yield use(verb, ref=seen.ref(role, name), key=key)
            case "select", [name, option]:
                seen = yield use(verb, ref=seen.ref("combobox", name), option=option)
            case "fill_form", [values]:
                seen = yield use(verb, fields=[{"ref": seen.ref("", name), "value": values[name]} for name in values])
            case "open_tab" | "navigate", [host]:
                yield use(verb, url=addresses[host])
                seen = yield use("read", what="controls")
            case "note", [pattern]:
                seen = yield from note(pattern)
            case "note_pages", [pattern]:
                while (seen := (yield from note(pattern))).all("link", "Next"):
                    yield use("click", ref=seen.ref("link", "Next"))
            case "extract", columns:
                seen = yield use(verb, columns=columns, rows=notes)
    yield use("done", answer="; ".join(each if isinstance(each, str) else " ".join(each) for each in notes))


def questions_of(agent, model, name):
    """Carries a task out, agreeing to each question for as long as it offers, and returns the questions."""
    browser, task = agent.browser, TASKS[name]
    browser.control.run(
        """const others = (await chrome.tabs.query({})).filter(({id}) => id !== args[0]);
        await chrome.tabs.remove(others.map(({id}) => id));
        await chrome.browsingData.removeCookies({});""",
        browser.control.id,
    )
    browser.sites.reset()
    addresses = publish(browser.sites)
    host, _, path = task.start.partition("/")
    if host:
        agent.wait_gone("#start-page")
        browser.open_tab(f"{addresses[host]}/{path}")
    agent.wait_until("document.querySelector('#start-page').textContent === args[0]", host)
    words = task.words.format(shop=addresses[SHOP], rival=addresses[RIVAL], town=addresses[TOWN])

    def script():
        yield from play(task, addresses, markers_for(words, model.seen.text))

    model.play(script)
    ended = agent.perform(words, choice="task")
    assert (ended.ending, ended.handovers, model.failure) == ("done", [], None), name
    assert [step for step in ended.steps if step["status"] != "done"] == [], name
    assert [each for each in task.result if each not in ended.result] == [], (name, ended.result)
    posts = [request.body for request in browser.sites.log if request.method == "POST"]
    assert [body.endswith(task.posted) for body in posts] == [True] * bool(task.posted), (name, posts)
    return ended.questions


@pytest.mark.timeout(900)
@pytest.mark.parametrize(
    ("names", "local"),
    [
        pytest.param(SAMPLE, True, id="sample"),
        pytest.param(TASKS, True, id="local", marks=pytest.mark.slow),
        pytest.param(TASKS, False, id="cloud", marks=pytest.mark.slow),
    ],
)
def test_everyday_tasks_finish_and_seldom_ask(browser, names, local):
    with AgentModel() as model:
        connect(browser, model, local=local)
        agent = Agent(browser)
        asked = {name: questions_of(agent, model, name) for name in names}
    for name, questions in asked.items():
        print(f"{browser.family}, {name}: {len(questions)}", *(each.partition("\n")[0] for each in questions))
    assert statistics.median(map(len, asked.values())) <= 1
    reading = [name for name in names if not TASKS[name].posted and "account" not in TASKS[name].start]
    assert {name: asked[name] for name in reading if asked[name]} == {}
