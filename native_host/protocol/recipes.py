"""A recipe: the steps of a browser task, with parameters where its values were."""

from typing import Literal

from native_host.protocol.catalog import Params

Deed = Literal["navigate", "fill", "select", "click", "check", "extract", "wait", "human", "done"]


class Cue(Params):
    """One way to know an element again. It never holds what was entered into a field."""

    by: Literal["role", "label", "placeholder", "question", "selector"]
    text: str
    """For `role`, the element's name."""
    role: str = ""


class RecipeStep(Params, omit_defaults=True):
    do: Deed
    url: str = ""
    """For `navigate`, where to go. For a step with cues, the origin of the element's frame."""
    cues: list[Cue] = []
    """The surest first. An `extract` without any takes the page's text."""
    parameter: str = ""
    """For `fill` and `select`: the name of the parameter that gives the value."""
    checked: bool = True
    submits: bool = False
    """A `click` that sends something. It must directly follow a `human` step."""
    note: str = ""
    """For `human`: what the user is to do."""


class Parameter(Params):
    name: str
    default: str | None = None
    """Only ever what the user typed or chose."""


class Recipe(Params):
    name: str
    steps: list[RecipeStep]
    parameters: list[Parameter] = []
