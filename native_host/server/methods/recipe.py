"""The `recipe.*` methods."""

from native_host.assistant.recipes import drafting, transfer
from native_host.assistant.recipes.book import RecipeBook
from native_host.assistant.recipes.composing import RecentRuns
from native_host.assistant.recipes.wording import shown
from native_host.protocol.catalog import Empty
from native_host.protocol.methods import recipe as wire
from native_host.protocol.methods.agent import RunEnded
from native_host.protocol.methods.conversation import Exported
from native_host.server.call import Call


def draft(call: Call, params: wire.Recording) -> wire.ShownRecipe:
    return shown(drafting.draft(params.events))


def compose(call: Call, params: wire.RecipeCompose) -> wire.ShownRecipe:
    return shown(call.services.part(RecentRuns).draft_of(params.run))


async def tidy(call: Call, params: wire.RecipeDraft) -> wire.ShownRecipe:
    from native_host.assistant.recipes import tidying

    return shown(await tidying.tidy(call.services, params.recipe))


def save(call: Call, params: wire.RecipeSave) -> wire.ShownRecipe:
    return call.services.part(RecipeBook).save(params.recipe, params.id)


def list_(call: Call, _: Empty) -> wire.Recipes:
    return wire.Recipes(call.services.part(RecipeBook).by_name())


def delete(call: Call, params: wire.RecipeRef) -> Empty:
    call.services.part(RecipeBook).delete(params.id)
    return Empty()


def import_(call: Call, params: wire.RecipeImport) -> wire.ShownRecipe:
    return call.services.part(RecipeBook).save(transfer.read(params.data), imported=True)


def export(call: Call, params: wire.RecipeExport) -> Exported:
    return transfer.export(call.services.part(RecipeBook).get(params.id).recipe, params.format, params.with_values)


async def run(call: Call, params: wire.RecipeRun) -> RunEnded:
    from native_host.assistant.agent.sidebar import Sidebar
    from native_host.assistant.recipes import replay
    from native_host.server.methods import chat

    return await replay.run(call.services, params, Sidebar(call.peer, call.id, call.services.vault), chat.Sidebar(call))
