"""A recipe in our words. What a page or a file wrote stands in quotes."""

from native_host.assistant.agent.sidebar import in_quotes
from native_host.guards.addresses import parse_address
from native_host.guards.exposure import site_of
from native_host.protocol.methods.recipe import ShownRecipe
from native_host.protocol.recipes import Recipe, RecipeStep


def name_of(step: RecipeStep) -> str:
    """What a person would call the step's element; empty if only a selector knows it."""
    return next((cue.text.strip() for cue in step.cues if cue.by != "selector" and cue.text.strip()), "")


def words_of(step: RecipeStep) -> str:
    target = in_quotes(name) if (name := name_of(step)) else "an element without a name"
    value = f"{{{step.parameter}}}"
    # As the browser reads it: look-alike letters and unseen characters are spelled out.
    url = address.href if (address := parse_address(step.url)) else step.url
    return {
        "navigate": f"Open {url}",
        "fill": f"Fill {target} with {value}",
        "select": f"Choose {value} in {target}",
        "click": f"Click {target}{' to submit' * step.submits}",
        "check": f"{'Tick' if step.checked else 'Clear'} {target}",
        "extract": f"Take the text of {target if step.cues else 'the page'}",
        "wait": "Wait for the page",
        "human": f"Your turn: {step.note}" if step.note else "Your turn",
        "done": "Finish",
    }[step.do]


def shown(recipe: Recipe, id: str | None = None, unreviewed: bool = False) -> ShownRecipe:
    sites = dict.fromkeys(site for step in recipe.steps if (site := site_of(step.url)))
    return ShownRecipe(recipe, [words_of(step) for step in recipe.steps], list(sites), id, unreviewed)
