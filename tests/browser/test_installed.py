"""The whole road: install.sh in an empty home, the first run in the real panel, and a streamed answer about a page."""

import pytest

from native_host.harness.model import Reply, ScriptedModel
from tests.support.browsers.rig import FAMILIES, Browser
from tests.support.installed import installed_user
from tests.support.sidebar import PASSPHRASE, Sidebar

PAGE = """<title>Tide tables</title>
<main><h1>Tides</h1><p>High water is at noon. Write to harbour.office@example.org about a berth.</p></main>"""


def first_run(panel, model):
    panel.click("button", "Enter a server address")
    panel.type("[name=url]", model.url)
    panel.click("button", "Test connection")
    panel.click("button", "Start")
    for field in ("passphrase", "again"):
        panel.type(f"dialog [name={field}]", PASSPHRASE)
    panel.click("button", "Create vault")
    panel.wait_for("#message")


@pytest.mark.timeout(900)
@pytest.mark.parametrize("family", FAMILIES)
def test_from_the_installer_to_a_streamed_answer(family, tmp_path, tmp_path_factory, home):
    user = installed_user(tmp_path_factory)
    # A vault of its own gives each browser a first run.
    installed = {"installed_home": user.home, "extension": user.extension(family), "env": {"SIDEKEEP_HOME": str(home)}}
    with (
        ScriptedModel(Reply("High water is at **noon** today, ", ending="stall")) as model,
        Browser(family, tmp_path / "browser", **installed) as browser,
    ):
        tab = browser.open_tab(browser.sites.serve(PAGE))
        first_run(browser.press_toolbar_button(tab), model)
        sidebar = Sidebar(browser)
        sidebar.attach_page()
        sidebar.send("When is high water?")
        sidebar.click("button", "Always in this chat")
        sidebar.wait_for(".chat.busy .answer strong", "noon")
        model.release()
        assert sidebar.answer().startswith("High water is at noon")
        assert "High water is at noon." in model.saw() and "harbour.office" not in model.saw()
        assert any(str(user.data / "environment/bin/sidekeep-host") in host.cmdline() for host in browser.hosts())
