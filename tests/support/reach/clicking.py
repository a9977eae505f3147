"""Solvers for the tasks that are done by clicking."""

import re

from native_host.harness.agent_model import use
from tests.support.reach.moves import after, click, fill, look, named, numbers, quoted, solves, submit


@solves("click-button", "click-link", "unicode-test")
def the_one_named(task, seen):
    yield from click(named(seen, quoted(task)[0])[0])


@solves("click-test", "click-test-2", "click-button-sequence")
def buttons_in_turn(task, seen):
    for name in re.findall("ONE|TWO", task) or [""]:
        yield from click(seen.all("button", name)[0])


@solves("click-checkboxes", "click-checkboxes-large", "click-checkboxes-transfer", "click-option")
def boxes(task, seen):
    wanted = re.fullmatch(r"Select (.*) and click Submit\.", task)[1].split(", ")
    for box in seen.all("checkbox") + seen.all("radio"):
        if box.name in wanted:
            yield use("check", ref=box.ref)
    yield from submit(seen)


@solves("click-dialog", "click-dialog-2")
def dialog(task, seen):
    yield from click(named(seen, quoted(task)[0].replace("x", "Close"))[0])


@solves("click-widget")
def widget(task, seen):
    role = {"text": "textbox", "textarea": "textbox"}.get(kind := quoted(task)[0], kind)
    yield from click(next(each for each in seen.all(role) if ("multiline" in each.states) == (kind == "textarea")))


@solves("focus-text", "focus-text-2")
def focus(task, seen):
    yield from click(seen.all("textbox")[(numbers(task) or [1])[0] - 1])


@solves("click-tab")
def tab(task, seen):
    yield from click(seen.all("tab", f"Tab #{numbers(task)[0]}")[0])


@solves("click-tab-2", "click-tab-2-hard", "click-collapsible-2")
def link_in_some_tab(task, seen):
    for each in seen.all("tab"):
        if "expanded" not in each.states:
            yield from click(each)
        if links := named((yield from look()), quoted(task)[0]):
            return (yield from click(links[0]))
    raise LookupError("no tab holds the link")


@solves("click-collapsible")
def collapsible(task, seen):
    yield from click(seen.all("tab")[0])
    yield from submit((yield from look()))


@solves("navigate-tree")
def tree(task, seen):
    opened = set()
    while not (found := named(seen, quoted(task)[0])):
        folder = next(each for each in seen.all("clickable", "expandable") if each.ref not in opened)
        opened.add(folder.ref)
        yield from click(folder)
        seen = yield from look()
    yield from click(found[-1])


@solves("find-greatest")
def greatest(task, seen):
    yield from click(max(seen.all("clickable"), key=lambda card: int(card.name)))
    yield from submit(seen)


@solves("odd-or-even")
def parity(task, seen):
    for odd in named(seen, "Odd"):
        number, even, *_ = after(seen, odd)
        yield from click(odd if int(number.name) % 2 else even)
    yield from submit(seen)


@solves("generate-number")
def generate(task, seen):
    def fits(number):
        if "odd" in task or "even" in task:
            return number % 2 == ("odd" in task)
        return number > numbers(task)[0] if "greater" in task else number < numbers(task)[0]

    while not any(re.fullmatch(r"\d+", each.name) and fits(int(each.name)) for each in seen.all("text")):
        yield from click(seen.all("button", "Generate")[0])
        seen = yield from look()
    yield from submit(seen)


@solves("phone-book")
def phone_book(task, seen):
    person, detail = re.match(r"Find (.*) in the contact book and click on their (\w+)", task).groups()
    while seen.all("heading")[0].name != person:
        yield from click(named(seen, ">")[0])
        seen = yield from look()
    yield from click(after(seen, seen.all("text", f"{detail.title()}:")[0])[0])


@solves("search-engine")
def search(task, seen):
    yield from fill(seen.all("textbox")[0], quoted(task)[0])
    yield from click(seen.all("button", "Search")[0])
    page, place = divmod(numbers(task)[-1] - 1, 3)
    seen = yield from look()
    if page:
        yield from click(named(seen, str(page + 1))[0])
        seen = yield from look()
    yield from click(seen.all("link")[place])


@solves("social-media")
def post_action(task, seen):
    user, action = re.search(r"@\w+", task)[0], quoted(task)[0]
    icons = after(seen, next(each for each in seen.all("text") if each.name.endswith(user)))
    direct = action in ("Reply", "Retweet", "Like")
    yield from click(next(each for each in icons if each.name == f"{action.lower() if direct else 'more'} icon"))
    if not direct:
        items = (yield from look()).all("clickable")
        yield from click(min((each for each in items if each.name.startswith(action)), key=lambda each: len(each.name)))


@solves("social-media-all", "social-media-some")
def posts_action(task, seen):
    user, icon = re.search(r"@\w+", task)[0], f"{quoted(task)[0].lower()} icon"
    posts = [at for at, each in enumerate(seen.controls) if re.fullmatch(rf"\S+( \S+)? {user}", each.name)]
    for at in posts[: (numbers(task) or [None])[0]]:
        yield from click(next(each for each in seen.controls[at:] if each.name == icon))
    yield from submit(seen)


@solves("email-inbox")
def inbox(task, seen):
    sender = re.search(r"by (\w+)", task)[1]
    mail = next(each for each in seen.all("clickable") if each.name.startswith(f"{sender} "))
    if icon := re.search("(trash|star) icon", task):
        return (yield from click(next(each for each in after(seen, mail) if each.name == icon[0])))
    yield from click(mail)
    replies = "reply to them" in task
    yield from click(named((yield from look()), "Reply" if replies else "Forward")[0])
    seen = yield from look()
    yield from fill(seen.all("textbox")[0], quoted(task)[0] if replies else task.split()[-1].rstrip("."))
    yield from click(seen.all("clickable", "send")[0])
