"""Making, keeping and replaying recipes."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from native_host.protocol.catalog import Empty, Method, Params
from native_host.protocol.methods.agent import Extracted, Mode, RunEnded
from native_host.protocol.methods.browser import LiveElement
from native_host.protocol.methods.conversation import Exported
from native_host.protocol.methods.core import RequestId
from native_host.protocol.recipes import Cue, Recipe


class Recorded(Params):
    """One real thing that the user did."""

    did: Literal["navigate", "arrive", "fill", "select", "click", "check", "enter", "extract", "sensitive", "missed"]
    """`navigate` is by the address bar, `arrive` follows from a step, and `sensitive` is anything on such a page.
    `missed` is a click or key that came before the recorder had joined the page."""
    url: str
    element: LiveElement | None = None
    cues: list[Cue] = []
    value: str | None = None
    """Null for a sensitive field, and for text that the user did not enter."""
    by_form: bool = False
    """For `arrive`: the browser says that a form was submitted."""


class Recording(Params):
    events: Annotated[list[Recorded], Meta(max_length=5000)]


class RecipeCompose(Params):
    run: str


class RecipeDraft(Params):
    recipe: Recipe


class RecipeSave(RecipeDraft):
    id: str | None = None
    """The recipe to replace."""


class RecipeRef(Params):
    id: str


class ShownRecipe(Struct):
    recipe: Recipe
    words: list[str]
    """Each step in our words."""
    sites: list[str]
    id: str | None = None
    """Null for a draft."""
    unreviewed: bool = False
    """It was imported, and runs only once the user has seen it."""


class Recipes(Struct):
    recipes: list[ShownRecipe]


class RecipeImport(Params):
    data: Annotated[bytes, Meta(max_length=2 << 20)]
    """The file, in base64."""


class RecipeExport(RecipeRef):
    format: Literal["json", "markdown"]
    with_values: bool = False
    """Keeps defaults and query strings."""


class RecipeRun(RecipeRef):
    values: dict[str, str]
    mode: Mode = "ask"
    reviewed: bool = False
    """The user has been shown this imported recipe."""
    temporary: bool = False
    start: Annotated[int, Meta(ge=0)] = 0
    """To go on after an interruption: the first step that is not known to be done."""
    unsure: bool = False
    """That step had begun. It is not repeated: the user is asked to see to it."""
    tab: int | None = None
    """The tab that the interrupted replay worked in."""


class RecipeReached(Struct):
    request: RequestId
    step: int
    state: Literal["begun", "done"]
    tab: int | None
    extracted: list[Extracted]
    """What this step extracted, so that it outlasts an interruption."""


METHODS = [
    Method("recipe.draft", Recording, ShownRecipe, "Makes a draft of a recording, and stores nothing."),
    Method("recipe.compose", RecipeCompose, ShownRecipe, "Makes a draft of one of the last runs of the agent."),
    Method("recipe.tidy", RecipeDraft, ShownRecipe, "Has a model name a draft's parts. It sees no values."),
    Method("recipe.save", RecipeSave, ShownRecipe, "Checks a recipe and stores it."),
    Method("recipe.list", Empty, Recipes, "The stored recipes, by name."),
    Method("recipe.delete", RecipeRef, Empty, "Deletes a recipe."),
    Method("recipe.import", RecipeImport, ShownRecipe, "Checks an exported recipe, and stores it as unreviewed."),
    Method("recipe.export", RecipeExport, Exported, "A recipe as a file."),
    Method("recipe.run", RecipeRun, RunEnded, "Replays a recipe as a run of the agent's, with no model."),
    Method("recipe.reached", RecipeReached, Empty, "Answered before a step acts, and after it.", from_host=True),
]
