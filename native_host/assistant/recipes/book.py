"""The user's recipes, sealed in the vault."""

import secrets
from contextlib import suppress

from msgspec import Struct
from msgspec.structs import replace

from native_host.assistant.recipes import rules
from native_host.assistant.recipes.wording import shown
from native_host.errors import Fault, SidekeepError
from native_host.language import say
from native_host.protocol.methods.recipe import ShownRecipe
from native_host.protocol.recipes import Cue, Recipe
from native_host.vault.store import Vault

COUNT_LIMIT = 500


class _Kept(Struct):
    recipe: Recipe
    unreviewed: bool


class RecipeBook:
    def __init__(self, vault: Vault) -> None:
        self._vault = vault
        self._table = vault.table("recipe", _Kept)

    def by_name(self) -> list[ShownRecipe]:
        self._vault.ensure_open()
        found = (shown(each.recipe, id, each.unreviewed) for id, each in self._table.items())
        return sorted(found, key=lambda each: each.recipe.name.casefold())

    def get(self, id: str) -> ShownRecipe:
        kept = self._kept(id)
        return shown(kept.recipe, id, kept.unreviewed)

    def save(self, recipe: Recipe, id: str | None = None, imported: bool = False) -> ShownRecipe:
        """An edit is no review: renaming an imported recipe does not show its steps."""
        rules.check(recipe, imported)
        self._vault.ensure_open()
        with self._vault.transaction():
            if id is None and self._table.count() >= COUNT_LIMIT:
                raise SidekeepError(
                    Fault.TOO_LARGE, say("You can keep {limit} recipes. Delete one first.", limit=COUNT_LIMIT)
                )
            unreviewed = imported if id is None else self._kept(id).unreviewed
            id = id or secrets.token_hex(8)
            self._table.put(id, _Kept(recipe, unreviewed))
        return shown(recipe, id, unreviewed)

    def delete(self, id: str) -> None:
        """Twice is no fault: another browser may have been first."""
        self._vault.ensure_open()
        self._table.delete(id)

    def mark_reviewed(self, id: str) -> None:
        with self._vault.transaction():
            self._table.put(id, _Kept(self._kept(id).recipe, unreviewed=False))

    def heal(self, id: str, step_index: int, old_cues: list[Cue], new_cues: list[Cue]) -> bool:
        """Whether the cues were stored: not if the step was edited meanwhile, or would then break a rule."""
        with self._vault.transaction():
            kept = self._table.get(id)
            steps = kept.recipe.steps if kept else []
            if kept is None or step_index >= len(steps) or steps[step_index].cues != old_cues:
                return False
            steps[step_index] = replace(steps[step_index], cues=new_cues)
            with suppress(SidekeepError):
                rules.check_cues(kept.recipe, step_index)
                self._table.put(id, kept)
                return True
        return False

    def _kept(self, id: str) -> _Kept:
        self._vault.ensure_open()
        if (kept := self._table.get(id)) is None:
            raise SidekeepError(Fault.NOT_FOUND, say("That recipe is no longer there. Pick another."))
        return kept
