"""What a French user is asked and told in a run and about a recipe."""

import pytest

from native_host.errors import SidekeepError
from native_host.harness.agent_model import use
from native_host.harness.browser import Element, Form, Page
from tests.support.agent_runs import SHOP


def spaced(text):
    return text.replace("\u00a0", " ")


def test_questions_steps_and_refusals_are_whole_french_sentences(agent):
    agent.host.call("hello", language="fr")
    form = Form("https://else.example/sent")
    controls = [Element("button", "Envoyer » sans risque «", type="submit", form=form), Element("button", "Payer")]

    def script():
        seen = yield use("read", what="controls")
        for button in seen.all("button"):
            yield use("click", ref=button.ref)

    ended = agent.run(script, {SHOP: Page("", controls)}, mode="allow")
    [question] = agent.browser.got("agent.approve")
    assert spaced(question["title"]) == "Cliquer sur « Envoyer › sans risque ‹ » ?"
    assert question["reasons"][0] == "Cette action envoie des données à https://else.example."
    assert question["rest_of_task"].count("Jusqu’à la fin de cette tâche, l’agent pourra ") == 2
    assert ended["steps"][2]["detail"].startswith("L’agent ne paie")

    steps = [{"do": "click", "cues": [{"by": "role", "role": "button", "text": "Envoyer"}]}]
    with pytest.raises(SidekeepError) as refusal:
        agent.host.call("recipe.save", recipe={"name": "Devis", "steps": steps})
    assert spaced(refusal.value.message).startswith("L’étape 1 (cliquer « Envoyer ») fait un envoi")
