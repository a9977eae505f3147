"""What the solvers share. Each is a generator for `AgentModel`: it yields tool calls and sees their results."""

import re

from native_host.harness.agent_model import use

PATIENCE = 8
SOLVERS = {}


def solves(*kinds):
    """Registers a solver, which takes the task's wording and the first outline."""

    def register(solver):
        SOLVERS.update(dict.fromkeys(kinds, solver))
        return solver

    return register


def solve(kind):
    seen = yield from look()
    yield from SOLVERS[kind](seen.controls[0].name, seen)


def look():
    return (yield use("read", what="controls"))


def read():
    return (yield use("read", what="text")).page


def await_control(matches):
    """The outline and the first control that matches, once the page shows one."""
    for _ in range(PATIENCE):
        seen = yield from look()
        if found := next((each for each in seen.controls if each.ref and matches(each)), None):
            return seen, found
        yield use("wait")
    raise LookupError(f"nothing that matches came, among {seen.controls}")


def click(control):
    return (yield use("click", ref=control.ref))


def fill(control, text):
    return (yield use("fill", ref=control.ref, text=str(text)))


def submit(seen):
    yield from click([each for each in seen.controls if each.ref and each.name.lower() == "submit"][-1])


def answer(seen, text):
    """Enters the text in the one empty field, and submits."""
    yield from fill(next(each for each in seen.all("textbox") if not each.value), text)
    yield from submit(seen)


def named(seen, name):
    return [each for each in seen.controls if each.ref and each.name == name]


def after(seen, control):
    return seen.controls[seen.controls.index(control) + 1 :]


def labelled(seen):
    """Each field, by its name or else by the text before it."""
    pairs = zip(seen.controls, seen.controls[1:], strict=False)
    return {(field.name or before.name).rstrip(": "): field for before, field in pairs if field.role == "textbox"}


def quoted(task):
    return re.findall(r'"(.*?)"', task)


def numbers(text):
    return [int(digits) for digits in re.findall(r"-?\d+", text)]
