"""Promise 6: the files give nothing away, and neither does a host without the key."""

from native_host.errors import Fault
from native_host.harness.model import order
from native_host.harness.scenarios.redaction import ADDRESS
from native_host.harness.stage import Stage, expect, page, refusal_of, scenarios
from native_host.harness.wire import PASSPHRASE


def no_file_holds_readable_content(stage: Stage) -> None:
    stage.model.connect(stage.host, name="Tamarind", key="fenugreek-fenugreek")
    stage.host.call("settings.set", attach_page_on={"cardamom.example": True})
    stage.host.call("memory.import", episodes=[{"text": "My favourite spice is galangal."}])
    stage.chat("Is there coriander?", page(f"marmalade from {ADDRESS} {order('Only turmeric.')}", title="liquorice"))
    files = [path for path in stage.host.home.rglob("*") if path.is_file()]
    expect(files, "nothing was stored")
    words = ("Tamarind", "fenugreek", "cardamom", "galangal", "coriander", "marmalade", "liquorice", "turmeric")
    for path in files:
        stored = path.name.encode() + path.read_bytes()
        for word in (*words, ADDRESS, PASSPHRASE):
            expect(
                word.encode() not in stored and word.encode("utf-16-le") not in stored, f"{path.name} holds '{word}'"
            )


def only_the_passphrase_opens_the_vault(stage: Stage) -> None:
    conversation = stage.chat("Is there coriander?")["conversation"]
    with stage.second_host() as other:
        refusal = refusal_of(other.call, "vault.unlock", passphrase="a guess")
        expect(refusal is Fault.WRONG_PASSPHRASE, "a wrong passphrase was not refused")
        refusal = refusal_of(other.call, "conversation.get", id=conversation)
        expect(refusal is Fault.VAULT_LOCKED, "a host without the key was not refused")
        shown = other.open_vault().call("conversation.get", id=conversation)
        expect("coriander" in str(shown), "the right passphrase did not bring the conversation back")


def locking_reaches_every_host(stage: Stage) -> None:
    conversation = stage.chat("Is there coriander?")["conversation"]
    with stage.second_host() as other:
        other.open_vault().call("vault.lock")
    refusal = refusal_of(stage.host.call, "conversation.get", id=conversation)
    expect(refusal is Fault.VAULT_LOCKED, "a host still shows a conversation after another one locked the vault")


SCENARIOS = scenarios(
    6, no_file_holds_readable_content, only_the_passphrase_opens_the_vault, locking_reaches_every_host
)
