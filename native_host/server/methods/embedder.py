"""The `embedder.*` methods."""

from functools import partial

from native_host.documents.library.library import Library
from native_host.language import say
from native_host.protocol.catalog import Empty
from native_host.protocol.methods.embedder import EmbedderChoice, EmbedderOffer, EmbedderStatus
from native_host.retrieval.choice import OFFERS, choose_model, chosen_model, is_fetched, is_ready
from native_host.retrieval.embedder import MODEL
from native_host.retrieval.extras import install_command
from native_host.server.call import Call


def get(call: Call, _: Empty) -> EmbedderStatus:
    vault = call.services.vault
    offers = [
        EmbedderOffer(model, say(title), say(summary), megabytes, is_fetched(model), model != MODEL)
        for model, title, summary, megabytes in OFFERS
    ]
    pending = call.services.memory.store.pending() + call.services.part(Library).pending()
    return EmbedderStatus(chosen_model(vault), is_ready(vault), pending, offers, install_command())


def choose(call: Call, params: EmbedderChoice) -> EmbedderStatus:
    choose_model(call.services.vault, params.model, call.progress)
    call.services.memory.store.reembed(partial(call.progress, say("Embedding memories")))
    call.services.part(Library).reembed(partial(call.progress, say("Embedding the library")))
    return get(call, Empty())
