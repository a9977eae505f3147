"""MiniWoB++ through the whole product: a test of the agent's tools, and of no model. See docs/agent.md."""

import os
import secrets

import pytest

from tests.support.reach.episodes import KINDS, playing


def test_a_sample_of_tasks_earns_its_reward(browser):
    with playing(browser) as play:
        assert [play(kind, 1) for kind in ("email-inbox", "use-autocomplete")] == [None, None]


@pytest.mark.slow
@pytest.mark.timeout(1800)
def test_most_episodes_of_every_kind_earn_their_reward(browser):
    seed = os.environ.get("REACH_SEED") or secrets.token_hex(4)
    faults = []
    with playing(browser) as play:
        for kind in KINDS:
            faults.append(play(kind, f"{seed}-{browser.family}"))
            print(faults[-1] or f"{kind}: rewarded", flush=True)
    print(f"{browser.family}, seed {seed}: {faults.count(None)} of {len(KINDS)} episodes rewarded")
    assert len(KINDS) >= 40
    assert faults.count(None) >= 0.95 * len(KINDS)
