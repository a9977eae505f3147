"""One turn: take in, recall, fit, clear, stream, remember, store."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from typing import Protocol, TypeVar

from msgspec.structs import replace

from native_host.assistant import citing, fitting, forgetting, intake, remembering, revealing
from native_host.assistant.answer.citations import with_sources
from native_host.assistant.answer.markdown import to_markdown
from native_host.assistant.consenting import Consenter, Consenting
from native_host.assistant.consulting import consult
from native_host.assistant.conversation import Conversation, title_for
from native_host.assistant.listening import Listener
from native_host.assistant.notebook import Notebook, holds_outside_text
from native_host.assistant.prompts import system_prompt
from native_host.assistant.receipts import note_hidden, note_usage
from native_host.assistant.rounds import BETWEEN_STEPS, Rounds
from native_host.assistant.screening import Screening
from native_host.assistant.services import Services
from native_host.assistant.trail import Trail
from native_host.errors import Fault, SidekeepError
from native_host.guards.spaces import SPACES
from native_host.language import say
from native_host.privacy.exchange import Exchange
from native_host.privacy.gate import Gate
from native_host.privacy.known import Rules
from native_host.protocol.answer import Node
from native_host.protocol.methods.chat import ChatSend, Draft
from native_host.protocol.turns import ModelChoice, Receipt, Turn
from native_host.providers.model import Model
from native_host.vault.audit import AuditEvent, AuditReason

T = TypeVar("T")
_FITTING_TRIES = 3
_NO_MODEL_CONTEXT = 10**9


class Audience(Consenter, Protocol):
    """Whoever is waiting for the answer."""

    def waiting(self, label: str) -> None: ...

    def started(self, conversation: str) -> None: ...

    def show(self, keep: int, blocks: list[Node], reasoning: str) -> None: ...


@dataclass(frozen=True)
class _Route:
    """Where a turn goes, under which rules, and who is asked about it."""

    services: Services
    rules: Rules
    model: Model
    audience: Audience
    trail: Trail


@dataclass(frozen=True)
class _Answered:
    """A stream that has ended with something to keep."""

    conversation: Conversation
    gate: Gate
    listener: Listener
    model: Model
    receipt: Receipt
    rounds: Rounds
    notebook: Notebook
    screening: Screening


async def send(services: Services, params: ChatSend, audience: Audience) -> Conversation:
    if params.space not in SPACES:
        raise SidekeepError(
            Fault.BAD_INPUT, say("There is no such space. The spaces are {spaces}.", spaces=", ".join(SPACES))
        )
    if not params.text.strip():
        raise SidekeepError(Fault.BAD_INPUT, say("The message is empty. Type a question."))
    services.history.ensure_idle(params.conversation)
    stored = await open_conversation(services, params, params.space, params.temporary)
    async with _occupying(services, stored, params.space) as trail:
        model = await choose_model(services, params.model, stored)
        rules = await asyncio.to_thread(lambda: services.findings.rules())
        earlier, request, receipt = await asyncio.to_thread(_prepare, services, rules, stored, params, model, trail)
        if params.web and SPACES[params.space].may_search_web:
            from native_host.assistant.web_search.searching import WebSearch

            search = WebSearch(services, rules, model, receipt, trail, audience.waiting)
            earlier, request = await search.add_to(earlier, request)
        if model is None:
            quoted = asyncio.to_thread(_quote, rules, earlier, request, receipt, trail)
            return await despite_stop(_finish(services, stored, quoted, request, Notebook(earlier)))
        answered = await _ask(earlier, request, receipt, _Route(services, rules, model, audience, trail))
        turn = _turn_of(answered, params.text, trail)
        return await despite_stop(_finish(services, stored, turn, request, answered.notebook))


async def resume(services: Services, id: str, audience: Audience) -> Conversation:
    """Continues the last answer, which grows in place."""
    services.history.ensure_idle(id)
    stored = await asyncio.to_thread(services.history.load, id)
    async with _occupying(services, stored, stored.head.space) as trail:
        last = stored.turns[-1]
        model = await choose_model(services, None, stored)
        if model is None or last.model is None or not any(each.answer for each in _last_turn(stored)):
            raise SidekeepError(Fault.BAD_INPUT, say("There is no answer to continue. Retry the message instead."))
        route = _Route(services, await asyncio.to_thread(lambda: services.findings.rules()), model, audience, trail)
        current = await asyncio.to_thread(forgetting.up_to_date, services, stored)
        receipt = current.turns[-1].receipt
        answered = await _stream(current, replace(receipt, notes=list(receipt.notes)), route)
        return await despite_stop(
            _finish(services, stored, _turn_of(answered, last.text, trail), None, answered.notebook)
        )


@asynccontextmanager
async def _occupying(services: Services, conversation: Conversation, space: str) -> AsyncIterator[Trail]:
    """The audit log hears of a turn however it ends."""
    trail = Trail(services.vault, space, conversation.temporary)
    with services.history.occupy(conversation):
        try:
            yield trail
        finally:
            await despite_stop(asyncio.to_thread(trail.write))


async def open_conversation(services: Services, draft: Draft, space: str, temporary: bool) -> Conversation:
    if draft.conversation is None:
        return Conversation.start(space, system_prompt(space), temporary)
    conversation = await asyncio.to_thread(services.history.load, draft.conversation)
    if temporary and not conversation.temporary:
        raise SidekeepError(Fault.REFUSED, say("A saved conversation cannot go on in private. Start a new one."))
    return conversation


async def choose_model(services: Services, choice: ModelChoice | None, conversation: Conversation) -> Model | None:
    """A conversation never moves to another model unasked: that could take a local one to the cloud."""
    choice = choice or conversation.head.model
    return await services.providers.resolve(*((choice.provider, choice.model) if choice else (None, None)))


def _prepare(
    services: Services, rules: Rules, stored: Conversation, params: ChatSend, model: Model | None, trail: Trail
) -> tuple[Conversation, fitting.Request, Receipt]:
    """The conversation that the turn follows, the turn's input, and what memory has to say about it."""
    text = intake.take_message(params.text)
    material = intake.take_attachments(params.attachments, rules.choices.exposure_on, services, trail)
    borrowed = [intake.take_message(piece).strip() for piece in params.borrowed]
    earlier = stored = forgetting.up_to_date(services, stored)
    pasted = intake.check_borrowed(params.borrowed, services)
    receipt = Receipt(warnings=list(pasted.warnings), unchecked=[say(intake.PASTED)] * pasted.failed)
    if params.replace is not None:
        borrowed += stored.exchange(params.replace).borrowed
        material = material or fitting.attached_to(stored, params.replace)
        earlier = stored.before(params.replace)
        if (replaced := stored.turns[params.replace]).text == params.text:
            receipt.saved = [note for note in replaced.receipt.saved if note.provenance == "user"]
        if not earlier.turns and stored.head.title == title_for(stored.turns[0].text, stored.before(1).sources):
            # A title that the user did not choose must not keep words that they have edited away.
            earlier = replace(earlier, head=replace(earlier.head, title=""))
    earlier = revealing.reveal(earlier, params.reveal, params.reveal_kinds, rules)
    trail.to_reveal = len(earlier.secrecy.revealed - stored.secrecy.revealed)
    remembering.ensure_readable(earlier, params.space)
    if stored.turns and SPACES[params.space].prompt not in stored.head.system and params.space != stored.head.space:
        receipt.notes.append(
            say("This conversation keeps the instructions that it began with. Start a new one for those of this space.")
        )
    if SPACES[params.space].searches_library:
        earlier, passages = consult(services, earlier, params, model.context if model else _NO_MODEL_CONTEXT, receipt)
        material += passages
    read_outside = holds_outside_text(stored) or bool(material) or any(borrowed)
    earlier = replace(earlier, head=replace(earlier.head, space=params.space, read_outside=read_outside))
    if not stored.turns and not read_outside:
        earlier = replace(earlier, head=replace(earlier.head, tools=remembering.tools_for(services, earlier)))
    if stored.temporary:
        remembering.explain_temporary(text, receipt)
    else:
        profile = remembering.profile(services, earlier, receipt) if model else []
        material = profile + remembering.recall(services, params.space, text, receipt) + material
    return earlier, fitting.Request(text, tuple(dict.fromkeys(filter(None, borrowed))), tuple(material)), receipt


async def _ask(earlier: Conversation, request: fitting.Request, receipt: Receipt, route: _Route) -> _Answered:
    """Only the server can count tokens, so when it finds the request too long, less is sent."""
    context, tries = route.model.context, _FITTING_TRIES
    while True:
        conversation, fitted = await asyncio.to_thread(fitting.extend, earlier, request, context, receipt)
        try:
            return await _stream(citing.numbered(conversation), fitted, route)
        except _TooLong as refusal:
            if not (tries := tries - 1):
                raise refusal.error from None
            earlier = replace(earlier, secrecy=refusal.gate.secrecy)
            used, named = fitting.size_of(conversation), int(refusal.error.details.get("context", context))
            context = named if named < min(context, used) else min(context, used) * 3 // 5


class _TooLong(SidekeepError):
    """Carries the gate, so that a second try does not ask again."""

    def __init__(self, error: SidekeepError, gate: Gate) -> None:
        super().__init__(error.kind, error.message)
        self.error, self.gate = error, gate


async def _stream(conversation: Conversation, receipt: Receipt, route: _Route) -> _Answered:
    model, audience = route.model, route.audience
    local = model.destination.local
    gate = Gate(conversation.sources, conversation.exchanges, conversation.secrecy, route.rules, local)
    notebook = Notebook(conversation)
    screening = await asyncio.to_thread(Screening, route.services, model, receipt)
    ask = Consenting(route.services, model, audience, route.trail, conversation.id, conversation.temporary)
    rounds = Rounds(model, gate, conversation.head.system, ask, notebook, screening)
    # A continued answer was entered in the log when it began.
    unlogged = len(gate.exchanges) - (not gate.exchanges[-1].basis)
    logged_warnings = len(receipt.warnings) if gate.exchanges[-1].basis else 0
    cleared = await rounds.clear()
    audience.started(conversation.id)
    listener = Listener(gate, rounds.markers, _said(conversation, gate), audience.show, citing.Citer(conversation))
    try:
        await listener.follow(rounds.events(cleared))
    except SidekeepError as error:
        if error.kind is Fault.CONTEXT_OVERFLOW:
            raise _TooLong(error, gate) from None
        raise
    finally:
        route.trail.worded(gate, gate.exchanges[unlogged:], receipt.warnings[logged_warnings:])
    return _Answered(conversation, gate, listener, model, receipt, rounds, notebook, screening)


def _last_turn(conversation: Conversation) -> tuple[Exchange, ...]:
    return conversation.exchanges[conversation.starts[-1] :]


def _said(conversation: Conversation, gate: Gate) -> str:
    """The last turn's answer so far, as the model wrote it."""
    steps = gate.exchanges[conversation.starts[-1] :]
    return BETWEEN_STEPS.join(filter(None, (each.sent[gate.basis].said for each in steps if gate.basis in each.sent)))


async def _turn_of(answered: _Answered, text: str, trail: Trail) -> Conversation:
    """The conversation with the answer in both transcripts."""
    conversation, gate, listener, receipt = answered.conversation, answered.gate, answered.listener, answered.receipt
    destination, index = answered.model.destination, len(conversation.starts) - 1
    blocks = await listener.blocks()
    trail.add(AuditEvent.UNLINKED, AuditReason.UNREAD_ADDRESS, count=len(listener.broken))
    await asyncio.to_thread(answered.rounds.close)
    await asyncio.to_thread(note_hidden, receipt, gate)
    said, markers = _said(conversation, gate), answered.rounds.markers
    receipt.spoiled = await asyncio.to_thread(revealing.spoiled, said, markers, bool(listener.calculator.failed))
    await asyncio.to_thread(note_usage, receipt, answered.model, (*answered.screening.usages, *answered.rounds.usages))
    reasoning = "".join(turn.reasoning for turn in conversation.turns[index:]) + listener.reasoning
    citations = listener.citer.citations_in(blocks)
    answer = await asyncio.to_thread(to_markdown, with_sources(blocks, citations))
    turn = Turn(
        index, time.time(), text, blocks, answer, reasoning, listener.ending, listener.problem,
        destination.model, destination.local, receipt, citations,
    )  # fmt: skip
    return replace(
        conversation,
        head=replace(conversation.head, model=ModelChoice(destination.provider, destination.model)),
        secrecy=gate.secrecy,
        sources=tuple(gate.sources),
        exchanges=tuple(gate.exchanges),
        turns=(*conversation.turns[:index], turn),
    )


def _quote(
    rules: Rules, earlier: Conversation, request: fitting.Request, receipt: Receipt, trail: Trail
) -> Conversation:
    from native_host.assistant.quotes import quote

    conversation, receipt = fitting.extend(earlier, request, _NO_MODEL_CONTEXT, receipt)
    gate = Gate(conversation.sources, conversation.exchanges, conversation.secrecy, rules, local=False)
    gate.redact()
    note_hidden(receipt, gate)
    trail.worded(gate, gate.exchanges[-1:], receipt.warnings)
    attached = (exchange.excerpts for exchange in reversed(conversation.exchanges))
    blocks = quote(request.text, [conversation.sources[each.source] for each in next(filter(None, attached), ())])
    index, answer = len(earlier.turns), to_markdown(blocks)
    turn = Turn(index, time.time(), request.text, blocks, answer, "", "done", None, None, True, receipt)
    return replace(citing.numbered(conversation), turns=(*earlier.turns, turn))


async def _finish(
    services: Services,
    stored: Conversation,
    answered: Awaitable[Conversation],
    request: fitting.Request | None,
    notebook: Notebook,
) -> Conversation:
    return await asyncio.to_thread(_keep, services, stored, await answered, request, notebook)


def _keep(
    services: Services,
    stored: Conversation,
    conversation: Conversation,
    request: fitting.Request | None,
    notebook: Notebook,
) -> Conversation:
    """The answer is stored first: memory may have a model to load, and the browser may be closing."""
    head = conversation.head
    title = head.title or title_for(conversation.turns[0].text, conversation.sources)
    conversation = replace(conversation, head=replace(head, title=title, updated=time.time()))
    conversation, saved = _save(services, stored, forgetting.up_to_date(services, conversation))
    if conversation.temporary:
        return conversation
    *earlier, turn = conversation.turns
    receipt = replace(turn.receipt, notes=list(turn.receipt.notes))
    remembering.remember(services, head.space, request, notebook, receipt)
    if receipt == turn.receipt:
        return conversation
    noted = replace(conversation, turns=(*earlier, replace(turn, receipt=receipt)))
    return _save(services, conversation, noted)[0] if saved else noted


def _save(services: Services, old: Conversation, new: Conversation) -> tuple[Conversation, bool]:
    try:
        return services.history.save(old, new), True
    except SidekeepError as error:
        waits = error.kind in (Fault.VAULT_LOCKED, Fault.STORAGE_FAILED) and services.history.deposit(old, new)
        notes = new.turns[-1].receipt.notes
        if waits and error.kind is Fault.VAULT_LOCKED:
            notes.append(say("The vault was locked meanwhile. This answer joins your history when you unlock it."))
        else:
            notes.append(say("This answer was not saved. {cause}", cause=error.message))
            notes += [say("Sidekeep will save it as soon as it can. Leave the browser open.")] * waits
        return new, False


async def despite_stop(work: Awaitable[T]) -> T:
    """Once the model has spoken, Stop no longer discards the turn."""
    task = asyncio.ensure_future(work)
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        return await task
