"""Tabs and access to them, as the real panel sees them."""


def pages(page, expression, *args):
    return page.run(f"const pages = await import('/shared/pages.js'); return {expression}", *args)


def test_the_panel_follows_the_active_tab(browser):
    url = browser.sites.serve("<title>First</title>")
    first = browser.open_tab(f"{url}?secret#part")
    panel = browser.open_panel()
    described = {"id": first.id, "title": "First", "url": url, "host": "site.test", "supported": True, "active": True}
    assert pages(panel, "pages.currentTab()") == described
    pages(panel, "pages.onTabChange((tab) => (window.latest = tab))")
    browser.open_tab(browser.sites.serve("<title>Second</title>", "other.test"))
    panel.wait_until("window.latest?.title === 'Second'")
    assert [tab["title"] for tab in pages(panel, "pages.listTabs()")] == ["Second", "First"]
    browser.activate(browser.control)
    panel.wait_until("window.latest.supported === false")


def test_a_click_in_the_panel_gains_access_to_one_site(browser):
    browser.open_tab(browser.sites.serve("Other", "other.test"))
    browser.open_tab(browser.sites.serve("Text"))
    panel = browser.open_panel()
    access = "Promise.all([...await pages.listTabs(), 'all'].map(pages.hasAccess))"
    assert pages(panel, access) == [False, False, False]
    panel.run(
        """const pages = await import("/shared/pages.js"), tab = await pages.currentTab();
        const button = Object.assign(document.createElement("button"), {id: "allow", textContent: "Allow"});
        button.onclick = async () => (window.granted = await pages.requestAccess(tab));
        document.body.replaceChildren(button);"""
    )
    panel.click("#allow")
    panel.wait_until("window.granted")
    assert pages(panel, access) == [True, False, False]


def test_the_toolbar_button_opens_the_panel_and_lends_the_tab(browser):
    tab = browser.open_tab(browser.sites.serve("Text"))
    panel = browser.press_toolbar_button(tab)
    assert pages(panel, "pages.hasAccess(await pages.currentTab())")
    assert pages(panel, "pages.capturePage(args[0])", tab.id)["text"] == "Text"


def test_private_and_ordinary_windows_do_not_see_each_others_tabs(browser):
    browser.open_tab(browser.sites.serve("<title>Ordinary</title>"))
    private = browser.open_tab(browser.sites.serve("<title>Private</title>"), private=True)
    seen = "[await pages.isPrivateWindow(), (await pages.listTabs()).map(({title}) => title)]"
    assert pages(browser.open_panel(), seen) == [False, ["Ordinary"]]
    assert pages(browser.open_panel(beside=private), seen) == [True, ["Private"]]
