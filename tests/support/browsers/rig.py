"""A real browser with the extension, its real panel and a real host.

Tests take the fixture `browser`, which runs them in both families (`-k firefox` picks one):

    def test_answer(browser):
        browser.call("vault.create", passphrase="a phrase")  # the host that the panel will use
        browser.grant()                                      # a test starts with access to no site
        tab = browser.open_tab(browser.sites.serve("<h1>Tides</h1>", host="other.test"))
        panel = browser.open_panel()
        panel.type("textarea", "When is high tide?")
        panel.press("Enter")
        panel.click("button", text="Copy")
        panel.wait_for(".answer", text="noon")
        panel.screenshot("answer.png")

Tabs and the panel are `Page`s (page.py). A script can say `with Browser("firefox", empty_folder) as browser`.
The browser's permission prompt is always accepted. Linux only.
"""

import contextlib
import json
import os
import shutil
import subprocess
import time
from pathlib import Path

import psutil

from native_host.errors import Fault, SidekeepError
from native_host.setup.extension import assemble
from tests.support.browsers.chromium import Chromium
from tests.support.browsers.firefox import Firefox
from tests.support.browsers.page import PageError, until
from tests.support.browsers.site import Sites
from tests.support.warm_hosts import behind

FAMILIES = ("chromium", "firefox")
LANGUAGE = os.environ.get("SIDEKEEP_TEST_LANGUAGE", "en")
ALL_SITES = ["http://*/*", "https://*/*"]


class Browser:
    def __init__(self, family, folder, *, installed_home=None, extension=None, env=None, language=LANGUAGE):
        """`installed_home` is a HOME in which the installer has run, and `extension` the folder that it assembled."""
        self.family = family
        self.downloads = folder / "downloads"
        self.home = folder / "sidekeep"
        """The host's SIDEKEEP_HOME, unless `installed_home` is given."""
        self.panel = None
        inherited = {name: value for name, value in os.environ.items() if not name.startswith(("XDG_", "SIDEKEEP_"))}
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        own = {"HOME": str(installed_home or folder), "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring"}
        own["LANGUAGE"] = language
        if not installed_home:
            own |= {"SIDEKEEP_HOME": str(self.home), "HF_HOME": os.environ.get("HF_HOME", str(cache / "huggingface"))}
        folder.mkdir(parents=True, exist_ok=True)
        self.sites = Sites(folder)
        self.extension = extension or assemble(family, folder / "extension")
        driver = Chromium if family == "chromium" else Firefox
        self.driver = driver(folder, self.extension, inherited | own | (env or {}), not installed_home, self.sites)
        self.origin = self.driver.origin
        try:
            self._connect()
            self.reset()
        except BaseException:
            self._end_processes(0)
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        try:
            self.driver.quit()
        finally:
            self._end_processes(5)

    def reset(self):
        """Back to no tabs, no panel, no grants, no storage, no cookies, an empty home and no host."""
        self.close_panel()
        self.control.run(
            """const own = await chrome.tabs.getCurrent();
            await chrome.tabs.remove((await chrome.tabs.query({})).map(({id}) => id).filter((id) => id !== own.id));
            await chrome.permissions.remove({permissions: ["cookies"]});
            await chrome.permissions.remove({origins: (await chrome.permissions.getAll()).origins});
            await Promise.all([chrome.storage.local.clear(), chrome.storage.session.clear()]);
            const rules = chrome.declarativeNetRequest;
            await rules.updateSessionRules({removeRuleIds: (await rules.getSessionRules()).map(({id}) => id)});
            await chrome.scripting.unregisterContentScripts();
            await chrome.browsingData.removeCookies({});
            localStorage.clear();
            document.title = "stale";
            setTimeout(() => location.reload());"""
        )
        self.control.wait_until("document.title !== 'stale' && document.readyState === 'complete'")
        self._end_host()
        for folder in (self.home, self.downloads):
            shutil.rmtree(folder, ignore_errors=True)
        self.downloads.mkdir()
        self.sites.reset()
        self.set_scheme("light")
        self.reset_at = time.monotonic()

    def start_hosts_with(self, program):
        (manifest,) = self.driver.host_manifests.iterdir()
        manifest.write_text(json.dumps(json.loads(manifest.read_text()) | {"path": str(program)}))

    def call(self, method, /, **params):
        """Calls the browser's host as another extension page would. Its errors are raised as `SidekeepError`."""
        reply = self.control.eval(
            """(globalThis.host ??= await import("/shared/host.js")).call(...args)
            .then((result) => ({result}), ({kind, message}) => ({kind, message}))""",
            method,
            params,
        )
        if "result" in reply:
            return reply["result"]
        if reply["kind"].startswith("host_"):
            raise PageError(f"{reply['kind']}: {reply['message']}")
        raise SidekeepError(Fault(reply["kind"]), reply["message"])

    def grant(self, *hosts):
        """Gives access to these hosts, or to all sites."""
        self.driver.grant(self.control, [f"http://{host}/*" for host in hosts] or ALL_SITES)

    def grant_run_access(self):
        """What the click that starts an agent's task asks for."""
        self.driver.grant(self.control, ["<all_urls>"], ["cookies"])

    def open_tab(self, url, private=False):
        """Opens an address in a new active tab, or in a new private window, and waits for it to load."""
        in_window = "(await chrome.windows.create({url: args[0], incognito: true})).tabs[0].id"
        in_tab = "(await chrome.tabs.create({url: args[0], windowId: args[1]})).id"
        tab = self.driver.new_tab(lambda: self.control.eval(in_window if private else in_tab, url, self._window))
        tab.wait_until("location.href !== 'about:blank' && document.readyState === 'complete'")
        return tab

    def activate(self, tab):
        self.control.eval("chrome.tabs.update(args[0], {active: true})", tab.id)

    def close_tab(self, tab):
        self.control.eval("chrome.tabs.remove(args[0])", tab.id)

    def open_options(self, fragment=""):
        return self.open_tab(f"{self.origin}/options/index.html{fragment and '#'}{fragment.removeprefix('#')}")

    def open_panel(self, beside=None, width=None):
        """Opens the real panel, granting nothing: in the first window, or in that of the tab `beside`."""
        self.close_panel()
        window = self.control.eval("(await chrome.tabs.get(args[0])).windowId", beside.id) if beside else self._window
        self._loaded(self.driver.open_panel(self.control, window))
        self.set_panel_width(width or 360)
        return self.panel

    def press_toolbar_button(self, tab):
        """Opens the panel as a user does, which grants `activeTab` for the tab."""
        self.activate(tab)
        opened = self.driver.press_toolbar_button(tab.eval("location.href"))
        return self.panel or self._loaded(opened())

    def choose_from_menu(self, tab, item):
        """Picks `selection`, `page` or `summarise` at the tab's first word, and returns the panel. Grant first."""
        opened = self.driver.choose_from_menu(self.control, tab, item)
        return self.panel or self._loaded(opened())

    def press_shortcut(self, tab, name):
        """Runs one of the manifest's commands in the active tab. Only Firefox grants `activeTab` for it here."""
        self.driver.press_shortcut(self.control, tab, name)

    def close_panel(self):
        if self.panel:
            with contextlib.suppress(PageError):
                self.driver.close_panel(self.panel)
        self.panel = None

    def set_panel_width(self, width):
        self.driver.set_panel_width(self.panel, width)
        self.panel.wait_until("Math.abs(innerWidth - args[0]) <= 1", width)

    def set_scheme(self, scheme):
        """`light` or `dark`, for all pages."""
        self.driver.set_scheme(scheme)

    def hosts(self):
        """The host processes that this browser has started."""
        found = []
        for process in psutil.Process(self.driver.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.NoSuchProcess):
                if any("org.sidekeep.host" in word or word == f"{self.origin}/" for word in process.cmdline()[1:]):
                    found.append(process)
        return found

    def kill_host(self):
        for process in self.hosts():
            with contextlib.suppress(psutil.NoSuchProcess):
                victim = psutil.Process(behind(process) or process.pid)
                victim.kill()
                until(lambda dying=victim: dying.status() == psutil.STATUS_ZOMBIE, "the host to end")

    @contextlib.contextmanager
    def host_missing(self):
        """Inside the block the browser finds no host."""
        folder = self.driver.host_manifests
        aside = folder.rename(folder.with_name("aside"))
        self.kill_host()
        try:
            yield
        finally:
            aside.rename(folder)

    def frame(self, host):
        """The panel's frame that shows `https://host/`, as a `Page`."""
        return self.driver.frame(self.panel, host)

    def restart(self):
        """Quits the browser and starts it again with the same profile."""
        self.close_panel()
        self.driver.quit(to_restart=True)
        self.driver.process.wait(60)
        self.driver.launch()
        self._connect()

    def stop_background(self):
        self.driver.stop_background(self.control)

    def _connect(self):
        self.driver.connect()
        self.control = self.driver.first_tab(f"{self.origin}/shared/version.js")
        """An extension page with no code of its own, in the first tab. `chrome.*` works there in both browsers."""
        self.control.wait_until("document.readyState === 'complete' && !!globalThis.chrome?.tabs")
        own_tab = self.control.eval("chrome.tabs.getCurrent()")
        self.control.id, self._window = own_tab["id"], own_tab["windowId"]

    def _end_host(self):
        """Returns once the background knows that the host is gone. Until then it would send a call to the dead one."""
        self.control.run(
            """globalThis.watch = chrome.runtime.connect({name: "host"});
            globalThis.watch.onMessage.addListener(({state}) => state && (document.title = state.kind));"""
        )
        self.control.wait_until("/^(ready|host_)/.test(document.title)")
        self.kill_host()
        self.control.wait_until("document.title.startsWith('host_')")
        self.control.run("globalThis.watch.disconnect(); document.title = ''")

    def _loaded(self, panel):
        self.panel = panel
        panel.wait_until("location.href.startsWith(args[0]) && document.readyState === 'complete'", self.origin)
        return panel

    def _end_processes(self, grace):
        process = self.driver.process
        children = psutil.Process(process.pid).children(recursive=True)
        with contextlib.suppress(subprocess.TimeoutExpired):
            process.wait(grace)
        for left in (process, *children):
            with contextlib.suppress(psutil.NoSuchProcess):
                left.kill()
        process.wait()
        self.sites.close()
