"""A browser whose own interface is French gets French from the extension and from the host."""

import pytest

from native_host.errors import SidekeepError
from tests.support.browsers.rig import Browser
from tests.support.sidebar import PASSPHRASE


@pytest.mark.parametrize("family", ["chromium", pytest.param("firefox", marks=pytest.mark.slow)])
def test_both_halves_speak_french_also_after_the_host_restarts(family, tmp_path):
    with Browser(family, tmp_path, language="fr") as browser:
        panel = browser.open_panel()
        panel.wait_for("[role=tab]", "Discussion")
        assert panel.eval("document.documentElement.lang") == "fr"
        browser.open_options().wait_for("nav a", "Confidentialité")
        browser.reset()
        browser.call("vault.create", passphrase=PASSPHRASE)
        browser.call("vault.lock")
        with pytest.raises(SidekeepError, match="phrase secrète"):
            browser.call("vault.unlock", passphrase="not the right one")
