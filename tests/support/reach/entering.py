"""Solvers for the tasks that are done by typing, choosing, scrolling and pressing keys."""

import re
from datetime import datetime

from native_host.harness.agent_model import use
from tests.support.reach.moves import (
    after,
    answer,
    await_control,
    click,
    fill,
    labelled,
    look,
    named,
    numbers,
    quoted,
    read,
    solves,
    submit,
)


def date_in(task):
    return datetime.strptime(re.search(r"\d+/\d+/\d+", task)[0], "%m/%d/%Y")


@solves("enter-text", "enter-text-2", "enter-text-dynamic")
def text(task, seen):
    case = str.upper if "upper case" in task else str.lower if "lower case" in task else str
    yield from answer(seen, case(quoted(task)[0]))


@solves("enter-date")
def date(task, seen):
    yield from answer(seen, f"{date_in(task):%Y-%m-%d}")


@solves("enter-time")
def time(task, seen):
    yield from answer(seen, f"{datetime.strptime(re.search(r'[0-9:]+ [AP]M', task)[0], '%I:%M %p'):%H:%M}")


@solves("copy-paste", "copy-paste-2")
def copy(task, seen):
    sources = [each for each in seen.all("textbox") if each.value]
    # The outline trims values, and the page compares them exactly.
    values = re.findall(r"\[value: (.*?)\]", (yield from read()), re.DOTALL)
    assert len(values) == len(sources)
    yield from answer(seen, values[(numbers(task) or [1])[0] - 1])


@solves("find-word")
def word(task, seen):
    words = re.findall(r"\w+", seen.all("text")[1].name)
    yield from answer(seen, words[-1 if "last word" in task else (numbers(task) or [1])[0] - 1])


@solves("scroll-text")
def last_word(task, seen):
    words = re.findall(r"\w+", re.search(r"\[value: (.*?)\]", (yield from read()), re.DOTALL)[1])
    yield from answer(seen, words[-1 if "last word" in task else 0])


@solves("scroll-text-2")
def scroll(task, seen):
    yield use("scroll", ref=seen.ref("textbox"), to="bottom" if "bottom" in task else "top")
    yield from submit(seen)


@solves("sign-agreement")
def agreement(task, seen):
    *name, button = quoted(task) or ["Cancel"]
    if "Scroll" in task:
        yield use("scroll", ref=seen.ref("textbox"), to="bottom")
    if name:
        yield from fill(seen.all("textbox", "Name")[0], name[0])
    yield from click(seen.all("button", button)[0])


@solves("text-transform")
def transcribe(task, seen):
    yield from answer(seen, seen.all("text")[1].name.replace(" ", ""))


@solves("simple-arithmetic")
def arithmetic(task, seen):
    first, sign, second, _ = seen.all("text")[1].name.split()
    a, b = int(first), int(second)
    yield from answer(seen, {"+": a + b, "-": a - b, "x": a * b}[sign])


@solves("simple-algebra")
def algebra(task, seen):
    first, sign, second, _, result = seen.all("text")[1].name.split()
    if first == "x":
        yield from answer(seen, int(result) - int(sign + second))
    else:
        yield from answer(seen, (int(result) - int(first)) * int(f"{sign}1"))


@solves("read-table", "read-table-2")
def table(task, seen):
    rows = dict(re.findall(r"^\| (.*?) \| (.*?) \|$", (yield from read()), re.MULTILINE))
    if asked := re.search("value of (.*) into", task):
        return (yield from answer(seen, rows[asked[1]]))
    yield use("fill_form", fields=[{"ref": each.ref, "value": rows[name]} for name, each in labelled(seen).items()])
    return (yield from submit(seen))


@solves("multi-layouts", "multi-orderings")
def movies(task, seen):
    wanted = re.match(r"Search for (?P<genre>.*) movies directed by (?P<direct>.*) from year (?P<year>\d+)", task)
    lines = [each for each in seen.controls[1:] if each.role == "text"]
    labels = [word for each in lines for word in re.findall("genre|direct|year|date", each.name.lower())]
    values = [wanted[label.replace("date", "year")] for label in labels]
    fields = seen.all("textbox")
    yield use("fill_form", fields=[{"ref": at.ref, "value": value} for at, value in zip(fields, values, strict=True)])
    yield from click(next(each for each in after(seen, fields[-1]) if each.ref))


@solves("choose-list", "click-scroll-list")
def choose(task, seen):
    choices = next(each for each in seen.controls if each.options)
    wanted = f", {re.match('Select (.*) from the', task)[1]}, "
    for option in choices.options:
        if f", {option}, " in wanted:
            yield use("select", ref=choices.ref, option=option)
    yield from submit(seen)


@solves("guess-number")
def guess(task, seen):
    low, high = 0, 9
    while low <= high:
        middle = (low + high) // 2
        yield from fill(seen.all("spinbutton")[0], middle)
        yield from submit(seen)
        hints = " ".join(each.name for each in (yield from look()).all("text"))
        if "higher" not in hints and "lower" not in hints:
            return
        low, high = (middle + 1, high) if "higher" in hints else (low, middle - 1)


def slide(seen, wanted):
    handle = seen.all("clickable", "handle")[-1]
    now = int(after(seen, handle)[0].name)
    for _ in range(abs(wanted - now)):
        yield use("press", ref=handle.ref, key="ArrowRight" if wanted > now else "ArrowLeft")


@solves("use-slider", "form-sequence")
def slider(task, seen):
    value, *boxes = numbers(task)
    yield from slide(seen, value)
    for place in boxes:
        yield use("check", ref=seen.all("checkbox")[place - 1].ref)
    yield from submit(seen)


@solves("form-sequence-2")
def radio_and_field(task, seen):
    radio, value, field = numbers(task)
    yield use("check", ref=seen.all("radio")[radio - 1].ref)
    yield from fill(seen.all("textbox")[field - 1], value)
    yield from submit(seen)


@solves("form-sequence-3")
def drawn_list(task, seen):
    yield from click(seen.all("clickable")[0])
    _, option = yield from await_control(lambda each: each.name == re.match("Choose (.*) from", task)[1])
    yield from click(option)
    yield from click(named(seen, quoted(task)[0])[0])


@solves("use-spinner")
def spinner(task, seen):
    up, down, _ = seen.all("button")
    wanted = numbers(task)[0]
    for _ in range(abs(wanted)):
        yield from click(up if wanted > 0 else down)
    yield from submit(seen)


def complete(field, typed, fits):
    yield from fill(field, typed)
    _, suggestion = yield from await_control(lambda each: each.role == "clickable" and fits(each.name))
    yield from click(suggestion)


@solves("use-autocomplete")
def autocomplete(task, seen):
    start, end = [*quoted(task), ""][:2]
    yield from complete(seen.all("textbox")[0], start, lambda name: name.startswith(start) and name.endswith(end))
    yield from submit(seen)


def pick_date(field, wanted):
    yield from click(field)
    while True:
        seen, _ = yield from await_control(lambda each: each.name == "15")
        title = next(found[0] for each in seen.controls if (found := re.fullmatch(r"\w+ \d{4}", each.name)))
        months = datetime.strptime(title, "%B %Y").month - wanted.month
        if not months:
            return (yield from click(named(seen, str(wanted.day))[0]))
        yield from click(named(seen, "Prev" if months > 0 else "Next")[0])


@solves("choose-date")
def calendar(task, seen):
    yield from pick_date(seen.all("textbox")[0], date_in(task))
    yield from submit(seen)


@solves("book-flight")
def flight(task, seen):
    *places, day = seen.all("textbox")
    for field, place in zip(places, re.search("from: (.*) to: (.*) on", task).groups(), strict=True):
        yield from complete(
            field, place, lambda name, place=place: (f"({place})" if place.isupper() else place) in name
        )
    yield from pick_date(day, date_in(task))
    yield from click(seen.all("button", "Search")[0])
    seen, _ = yield from await_control(lambda each: each.name.startswith("Book flight"))
    offers = seen.all("button", "Book flight")
    durations = [tuple(map(int, each)) for each in re.findall(r"(\d+)h (\d+)m", (yield from read()))]
    costs = [numbers(each.name) for each in offers] if "cheapest" in task else durations
    yield from click(offers[costs.index(min(costs))])
