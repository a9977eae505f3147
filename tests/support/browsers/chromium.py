"""Chromium over the DevTools protocol."""

import base64
import itertools
import json
import os
import subprocess
import time

import websocket

from native_host.setup.identity import CHROMIUM_ID
from native_host.setup.registration import write_host_manifest
from tests.support.browsers.page import Page, PageError, until
from tests.support.browsers.site import HOSTS, POP_UP_HOST, SECURE_HOSTS

_FLAGS = """--headless --remote-debugging-port=0 --window-size=1280,900 --no-first-run --disable-gpu --disable-quic
--disable-background-networking --disable-component-update --disable-sync --no-proxy-server --disable-dev-shm-usage
--password-store=basic --enable-unsafe-extension-debugging --disable-renderer-backgrounding
--disable-background-timer-throttling"""
_MODIFIERS = {"Alt": 1, "Control": 2, "Meta": 4, "Shift": 8}
_KEY_CODES = {
    "Backspace": 8, "Tab": 9, "Enter": 13, "Escape": 27, "PageUp": 33, "PageDown": 34, "End": 35, "Home": 36,
    "ArrowLeft": 37, "ArrowUp": 38, "ArrowRight": 39, "ArrowDown": 40, "Delete": 46,
}  # fmt: skip


class Chromium:
    origin = f"chrome-extension://{CHROMIUM_ID}"

    def __init__(self, folder, extension, env, register, sites):
        profile = folder / "profile"
        (profile / "Default").mkdir(parents=True)
        preferences = {
            "session": {"restore_on_startup": 4, "startup_urls": ["about:blank"]},
            "extensions": {"ui": {"developer_mode": True}, "settings": {CHROMIUM_ID: {"incognito": True}}},
            "profile": {"content_settings": {"exceptions": {"popups": {f"{POP_UP_HOST},*": {"setting": 1}}}}},
            "download": {"default_directory": str(folder / "downloads")},
        }
        (profile / "Default" / "Preferences").write_text(json.dumps(preferences))
        if register:
            write_host_manifest("chromium", profile / "NativeMessagingHosts")
        else:
            # Chromium looks for hosts inside its profile, so this one borrows those of the usual profile.
            (profile / "NativeMessagingHosts").symlink_to(f"{env['HOME']}/.config/chromium/NativeMessagingHosts")
        self.host_manifests = profile / "NativeMessagingHosts"
        names = "".join(f"MAP {host}:443 127.0.0.1:{sites.secure_port}, " for host in SECURE_HOSTS)
        names += "".join(f"MAP {host} 127.0.0.1, " for host in HOSTS)
        command = ["chromium", *_FLAGS.split(), f"--user-data-dir={profile}", f"--load-extension={extension}"]
        command += [f"--host-resolver-rules={names}MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
        command += [f"--ignore-certificate-errors-spki-list={sites.certificate.key_hash}"]
        command += ["--no-sandbox"] if os.geteuid() == 0 else []
        self._command, self._env, self._log = command, env, folder / "browser.log"
        self._port_file = profile / "DevToolsActivePort"
        self.launch()

    def launch(self):
        self._port_file.unlink(missing_ok=True)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)
        self._ids = itertools.count(1)
        self._pages, self._frames = {}, {}
        self._scheme = "light"

    def connect(self):
        until(lambda: self._port_file.exists() and "\n" in self._port_file.read_text(), "Chromium to start", 90)
        port, path = self._port_file.read_text().split()
        self._socket = websocket.create_connection(
            f"ws://127.0.0.1:{port}{path}", 90, suppress_origin=True, skip_utf8_validation=True, http_no_proxy=["*"]
        )
        until(lambda: self._targets("service_worker", self.origin), "the extension to load")
        # A headless browser cannot show the permission prompt. Sites allowed on this page are granted without one.
        settings = self.first_tab("chrome://extensions/")
        settings.wait_until("!!chrome.developerPrivate")
        for sites in ("http://*/*", "https://*/*", "<all_urls>"):
            settings.eval("chrome.developerPrivate.addHostPermission(...args)", CHROMIUM_ID, sites)

    def command(self, method, session=None, **params):
        request = {"id": next(self._ids), "method": method, "params": params}
        self._socket.send(json.dumps(request | ({"sessionId": session} if session else {})))
        while (reply := json.loads(self._socket.recv())).get("id") != request["id"]:
            if reply.get("method") == "Target.detachedFromTarget" and reply["params"]["sessionId"] == session:
                raise PageError("the page has closed")
        if "error" in reply:
            raise PageError(reply["error"]["message"])
        return reply["result"]

    def first_tab(self, url):
        return self._attach(self.command("Target.createTarget", url=url)["targetId"])

    def new_tab(self, create):
        known = set(self._targets("page"))
        tab_id = create()
        page = self._attach(until(lambda: set(self._targets("page")) - known, "the new tab").pop())
        page.id = tab_id
        return page

    def open_panel(self, control, window_id):
        known = set(self._targets("page"))
        control.eval("chrome.sidePanel.open({windowId: args[0]})", window_id)
        return self._new_panel(known)

    def close_panel(self, panel):
        self.command("Target.closeTarget", targetId=panel.target)
        until(lambda: panel.target not in self._targets("page"), "the panel to close")

    def press_toolbar_button(self, url):
        known = set(self._targets("page"))
        tabs = self.command("Target.getTargets", filter=[{"type": "tab"}])["targetInfos"]
        tab = next(tab["targetId"] for tab in tabs if tab["url"] == url)
        self.command("Extensions.triggerAction", id=CHROMIUM_ID, targetId=tab)
        return lambda: self._new_panel(known)

    def choose_from_menu(self, control, tab, item):
        """A headless Chromium has no menus, so the background is given the event, inside a gesture."""
        known = set(self._targets("page"))
        self._dispatch(control, tab, "contextMenus.onClicked", {"menuItemId": item})
        return lambda: self._new_panel(known)

    def press_shortcut(self, control, tab, name):
        """Nor does it hear an extension's shortcuts. This grants no `activeTab`."""
        self._dispatch(control, tab, "commands.onCommand", name)

    def _dispatch(self, control, tab, event, detail):
        control.eval("chrome.runtime.sendMessage({}).catch(() => null)")
        (target,) = self._targets("service_worker", self.origin)
        session = self.command("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        listening = """chrome.runtime.onMessage.addListener(function once({click}) {
            if (!click) return;
            chrome.runtime.onMessage.removeListener(once);
            chrome.EVENT.dispatch(...click);
        })""".replace("EVENT", event)
        self.command("Runtime.evaluate", session, expression=listening)
        self.command("Target.detachFromTarget", sessionId=session)
        click = [detail, control.eval("chrome.tabs.get(args[0])", tab.id)]
        control.eval("chrome.runtime.sendMessage({click: args[0]})", click)

    def set_panel_width(self, panel, width):
        panel.command("Emulation.setDeviceMetricsOverride", width=width, height=0, deviceScaleFactor=0, mobile=False)

    def set_scheme(self, scheme):
        self._scheme = scheme
        self._pages = {target: self._pages[target] for target in self._targets("page") if target in self._pages}
        for page in self._pages.values():
            page.show_scheme(scheme)

    def grant(self, control, origins, permissions=()):
        control.eval("chrome.permissions.request({origins: args[0], permissions: args[1]})", origins, permissions)

    def stop_background(self, control):
        (worker,) = self._targets("service_worker", self.origin)
        self.command("Target.closeTarget", targetId=worker)

    def frame(self, page, host):
        def attach():
            (target,) = self._targets("iframe", f"https://{host}/") or [None]
            if target is None:
                raise PageError(f"no frame of {host}")
            if target not in self._frames:
                session = self.command("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
                self._frames[target] = _ChromiumPage(self, target, session)
            return self._frames[target]

        return until(attach, f"a frame of {host}")

    def quit(self, to_restart=False):
        self._socket.send(json.dumps({"id": 0, "method": "Browser.close"}))
        self._socket.shutdown()

    def _new_panel(self, known):
        return self._attach(until(lambda: set(self._targets("page", self.origin)) - known, "the panel").pop())

    def _targets(self, kind, url=""):
        targets = self.command("Target.getTargets")["targetInfos"]
        return [target["targetId"] for target in targets if target["type"] == kind and target["url"].startswith(url)]

    def _attach(self, target):
        session = self.command("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]
        page = self._pages[target] = _ChromiumPage(self, target, session)
        page.command("Emulation.setFocusEmulationEnabled", enabled=True)
        page.show_scheme(self._scheme)
        return page


class _ChromiumPage(Page):
    def __init__(self, browser, target, session):
        self._browser, self.target, self._session = browser, target, session

    def command(self, method, **params):
        return self._browser.command(method, self._session, **params)

    def show_scheme(self, scheme):
        self.command("Emulation.setEmulatedMedia", features=[{"name": "prefers-color-scheme", "value": scheme}])

    def _evaluate(self, promise):
        reply = self.command("Runtime.evaluate", expression=promise, awaitPromise=True, userGesture=True)
        if "exceptionDetails" in reply:
            raise PageError(reply["result"].get("description"))
        return reply["result"]["value"]

    def click_as_a_hand_does(self, selector):
        """Holds the button for a moment. The press brings the focus from the page, as a first one does."""
        self.wait_for(selector)
        x, y = self.run(
            """addEventListener("pointerdown", () => dispatchEvent(new Event("focus")), {once: true});
            const box = document.querySelector(args[0]).getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];""",
            selector,
        )
        self._click_at(x, y, held=0.3)

    def _click_at(self, x, y, held=0):
        where = {"x": x, "y": y, "button": "left", "clickCount": 1}
        self.command("Input.dispatchMouseEvent", type="mousePressed", **where)
        time.sleep(held)
        self.command("Input.dispatchMouseEvent", type="mouseReleased", **where)

    def _insert(self, text):
        self.command("Input.insertText", text=text)

    def _press(self, key, modifiers):
        code = _KEY_CODES.get(key) or (ord(key.upper()) if key.isalnum() or key == " " else 0)
        text = "" if set(modifiers) - {"Shift"} else "\r" if key == "Enter" else key if len(key) == 1 else ""
        event = {"key": key, "windowsVirtualKeyCode": code, "modifiers": sum(_MODIFIERS[name] for name in modifiers)}
        self.command("Input.dispatchKeyEvent", type="keyDown" if text else "rawKeyDown", text=text, **event)
        self.command("Input.dispatchKeyEvent", type="keyUp", **event)

    def picture(self):
        return base64.b64decode(self.command("Page.captureScreenshot")["data"])
