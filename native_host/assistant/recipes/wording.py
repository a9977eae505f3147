"""A recipe in our words. What a page or a file wrote stands in quotes."""

from native_host.assistant.agent.sidebar import in_quotes
from native_host.guards.addresses import parse_address
from native_host.guards.exposure import site_of
from native_host.language import later, say
from native_host.protocol.methods.recipe import ShownRecipe
from native_host.protocol.recipes import Recipe, RecipeStep

_DEEDS = {
    "navigate": later("navigate"),
    "fill": later("fill"),
    "select": later("select"),
    "click": later("click"),
    "check": later("check"),
    "extract": later("extract"),
    "wait": later("wait"),
    "human": later("human"),
    "done": later("done"),
}


def deed_of(step: RecipeStep) -> str:
    return say(_DEEDS[step.do])


def name_of(step: RecipeStep) -> str:
    """What a person would call the step's element; empty if only a selector knows it."""
    return next((cue.text.strip() for cue in step.cues if cue.by != "selector" and cue.text.strip()), "")


def words_of(step: RecipeStep) -> str:
    target = in_quotes(name) if (name := name_of(step)) else say("an element without a name")
    value = f"{{{step.parameter}}}"
    # As the browser reads it: look-alike letters and unseen characters are spelled out.
    url = address.href if (address := parse_address(step.url)) else step.url
    return say(_sentence(step), name=target, value=value, url=url, note=step.note)


def _sentence(step: RecipeStep) -> str:
    return {
        "navigate": later("Open {url}"),
        "fill": later("Fill {name} with {value}"),
        "select": later("Choose {value} in {name}"),
        "click": later("Click {name} to submit") if step.submits else later("Click {name}"),
        "check": later("Tick {name}") if step.checked else later("Clear {name}"),
        "extract": later("Take the text of {name}") if step.cues else later("Take the text of the page"),
        "wait": later("Wait for the page"),
        "human": later("Your turn: {note}") if step.note else later("Your turn"),
        "done": later("Finish"),
    }[step.do]


def shown(recipe: Recipe, id: str | None = None, unreviewed: bool = False) -> ShownRecipe:
    sites = dict.fromkeys(site for step in recipe.steps if (site := site_of(step.url)))
    return ShownRecipe(recipe, [words_of(step) for step in recipe.steps], list(sites), id, unreviewed)
