"""What every stored recipe obeys, wherever it came from."""

from collections.abc import Sequence

import ada_url
import msgspec

from native_host.assistant.agent.sidebar import in_quotes
from native_host.assistant.recipes.scrubbing import holds_secret
from native_host.assistant.recipes.wording import deed_of, name_of
from native_host.errors import Fault, SidekeepError
from native_host.guards.action_wording import says_commit, says_find, says_onward, says_pay
from native_host.guards.actions import Action, Control, Effect
from native_host.guards.addresses import parse_address
from native_host.guards.consequences import Fill, Setting, only_browses
from native_host.guards.fields import sensitive_kind
from native_host.language import later, say
from native_host.protocol.methods.browser import LiveElement
from native_host.protocol.recipes import Cue, Recipe, RecipeStep

STEP_LIMIT, PARAMETER_LIMIT, CUE_LIMIT = 300, 300, 12
NAME_LIMIT, TEXT_LIMIT, ADDRESS_LIMIT, DEFAULT_LIMIT = 80, 500, 4000, 10_000
BYTE_LIMIT = 400_000
_AIMED = ("fill", "select", "click", "check")
_GOING_ON = ("continue", "proceed", "next step", "done", "ok", "continuer", "étape suivante", "fortfahren", "continuar")


def submits(element: LiveElement, url: str) -> bool:
    """Whether a click on it sends something. A search that goes to its own site by GET does not."""
    control = msgspec.convert(element, Control, from_attributes=True)
    action = Action("click", target=control, frames=tuple(element.frames) or (url,))
    if _sends_its_form_on(action, control):
        return True
    return (action.submits or _says_so(action)) and not only_browses(action, Setting(False, Fill.NONE))


def is_submitting(step: RecipeStep) -> bool:
    """By its flag, or by its own cues, so that clearing the flag changes nothing."""
    if step.submits or step.do not in _AIMED:
        return step.submits
    roles = {cue.role for cue in step.cues if cue.by == "role"} or {"button" if step.do == "click" else "checkbox"}
    names = tuple(cue.text for cue in step.cues if cue.by in ("role", "label"))
    return any(_says_so(Action(step.do, target=Control(role, "", labels=names))) for role in roles)


def sends_entries_on(before: Sequence[RecipeStep], step: RecipeStep) -> bool:
    """Whether it is a plain "Next" after something was entered. Only the live page can tell that it sends nothing."""
    if not _is_next_button(step):
        return False
    for earlier in reversed(before):
        is_search = says_find(name_of(earlier)) or any(cue.role == "searchbox" for cue in earlier.cues)
        if earlier.do == "navigate" or is_search or is_submitting(earlier) or _is_next_button(earlier):
            break
        if earlier.do in ("fill", "select", "check"):
            return True
    return False


def is_sensitive(cues: Sequence[Cue]) -> bool:
    return bool(sensitive_kind("", "", *(cue.text for cue in cues if cue.by != "selector")))


def is_web_address(url: str) -> bool:
    address = parse_address(url)
    if address is None or not address.is_web or len(url) > ADDRESS_LIMIT:
        return False
    parsed = ada_url.URL(url)
    return not parsed.username and not parsed.password


def check(recipe: Recipe, imported: bool = False) -> None:
    """Whoever edits a recipe has seen its page, and may know that its "Next" sends nothing. A file is not believed."""
    _check_size(recipe)
    names = [each.name for each in recipe.parameters]
    if not recipe.name.strip() or not all(name.strip() for name in names):
        raise SidekeepError(Fault.BAD_INPUT, say("A recipe and each of its parameters need a name. Give them one."))
    if twice := next((name for name in names if names.count(name) > 1), ""):
        raise SidekeepError(
            Fault.BAD_INPUT, say("Two parameters are called {name}. Rename one.", name=in_quotes(twice))
        )
    if secret := next((each.name for each in recipe.parameters if each.default and holds_secret(each.default)), ""):
        message = say(
            "The default of {name} looks like a credential, or a card, account or identity number."
            " Clear it: you are asked for it at each replay.",
            name=in_quotes(secret),
        )
        raise SidekeepError(Fault.BAD_INPUT, message)
    if not recipe.steps:
        raise SidekeepError(Fault.BAD_INPUT, say("The recipe has no steps. Record some."))
    for at in range(len(recipe.steps)):
        _check_step(recipe, at, imported)


def check_cues(recipe: Recipe, at: int) -> None:
    """For a stored recipe in which only the cues of one step have changed."""
    _check_size(recipe)
    _check_step(recipe, at, imported=False)


def _check_step(recipe: Recipe, at: int, imported: bool) -> None:
    step, names = recipe.steps[at], [each.name for each in recipe.parameters]
    follows_human, is_last = at > 0 and recipe.steps[at - 1].do == "human", at == len(recipe.steps) - 1
    sends = is_submitting(step) or (imported and sends_entries_on(recipe.steps[:at], step))
    if fault := _fault_of(step, names) or _fault_of_place(step, sends and not follows_human, is_last):
        what = f"{deed_of(step)} {in_quotes(name)}" if (name := name_of(step)) else deed_of(step)
        limits = {"cues": CUE_LIMIT, "text": TEXT_LIMIT, "address": ADDRESS_LIMIT}
        message = say(fault, number=at + 1, what=what, parameter=in_quotes(step.parameter), **limits)
        raise SidekeepError(Fault.BAD_INPUT, message, step=at)


def _says_so(action: Action) -> bool:
    is_link = action.names_subject
    wordings = action.wordings if action.effect is Effect.PRESS else ()
    return any(says_commit(each, is_link) or says_pay(each, is_link) for each in wordings)


def _sends_its_form_on(action: Action, control: Control) -> bool:
    """A plain "Next" in a form sends it by script. A number there is more likely a day in a calendar."""
    if control.form is None or control.form.is_search or action.follows_link or action.effect is not Effect.PRESS:
        return False
    return _goes_on(control.name)


def _is_next_button(step: RecipeStep) -> bool:
    is_button = all(cue.role in ("", "button", "clickable") for cue in step.cues)
    return step.do == "click" and is_button and _goes_on(name_of(step))


def _goes_on(name: str) -> bool:
    name = name.strip(" .>›»→").casefold()
    return name in _GOING_ON or (says_onward(name) and not name.isdigit())


def _check_size(recipe: Recipe) -> None:
    parameters = recipe.parameters
    for size, limit, message in (
        (len(recipe.steps), STEP_LIMIT, later("A recipe may have {limit:,} steps, not {size:,}. Shorten it.")),
        (len(parameters), PARAMETER_LIMIT, later("A recipe may have {limit:,} parameters, not {size:,}. Shorten it.")),
        (
            max(len(each) for each in (recipe.name, *(each.name for each in parameters))),
            NAME_LIMIT,
            later("A recipe may have {limit:,} characters in a name, not {size:,}. Shorten it."),
        ),
        (
            max((len(each.default or "") for each in parameters), default=0),
            DEFAULT_LIMIT,
            later("A recipe may have {limit:,} characters in a default, not {size:,}. Shorten it."),
        ),
        (
            len(msgspec.json.encode(recipe)),
            BYTE_LIMIT,
            later("A recipe may have {limit:,} bytes, not {size:,}. Shorten it."),
        ),
    ):
        if size > limit:
            raise SidekeepError(Fault.TOO_LARGE, say(message, limit=limit, size=size))


def _fault_of(step: RecipeStep, parameters: Sequence[str]) -> str:
    texts = (step.note, *(text for cue in step.cues for text in (cue.text, cue.role)))
    if len(step.cues) > CUE_LIMIT or max(map(len, texts)) > TEXT_LIMIT:
        return later(
            "Step {number} ({what}) may have {cues} cues, and {text} characters in a cue or a note. Shorten it."
        )
    if (step.url or step.do == "navigate") and not is_web_address(step.url):
        return later(
            "Step {number} ({what}) needs an http or https address of at most {address:,} characters, without a user"
            " name in it."
        )
    if step.do in _AIMED and not any(cue.text.strip() for cue in step.cues):
        return later("Step {number} ({what}) has no cue to find its element by. Record it again, or remove it.")
    if step.do in ("fill", "select") and step.parameter not in parameters:
        return later("Step {number} ({what}) takes the parameter {parameter}, which the recipe does not have. Add it.")
    if step.do in ("fill", "select") and is_sensitive(step.cues):
        return later(
            "Step {number} ({what}) enters a sensitive value, which only you may do. Put a human step in its place."
        )
    if step.submits and step.do != "click":
        return later("Step {number} ({what}) is marked as submitting, which only a click can be.")
    return ""


def _fault_of_place(step: RecipeStep, submits_alone: bool, is_last: bool) -> str:
    if submits_alone:
        return later(
            "Step {number} ({what}) submits, and a recipe never submits by itself. Put a human step directly before it."
        )
    return (
        later("Step {number} ({what}) ends the recipe, but steps follow it. Remove it or them.")
        if step.do == "done" and not is_last
        else ""
    )
