"""Firefox over Marionette. Its chrome context reaches tabs and the sidebar in the same way."""

import base64
import json
import re
import subprocess
from pathlib import Path

from marionette_driver.addons import Addons
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from native_host.setup.extension import pack
from native_host.setup.identity import FIREFOX_ID
from native_host.setup.registration import write_host_manifest
from tests.support.browsers.page import Page, PageError, until
from tests.support.browsers.site import POP_UP_HOST, SECURE_HOSTS

_UUID = "5b1d0c1e-7a55-4c0e-9d57-51de4ee90001"
_SIDEBAR = re.sub(r"[^a-z0-9_-]", "_", FIREFOX_ID) + "-sidebar-action"
_PREFERENCES = {
    "marionette.port": 0,
    "extensions.webextensions.uuids": json.dumps({FIREFOX_ID: _UUID}),
    "extensions.webextOptionalPermissionPrompts": False,
    "network.dns.localDomains": ",".join(SECURE_HOSTS),
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.security.https_first": False,
    "dom.security.https_first_pbm": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "browser.newtab.preload": False,
    "browser.download.folderList": 2,
    "sidebar.animation.enabled": False,
    "xpinstall.signatures.required": False,
    "focusmanager.testmode": True,
}
_PRELUDE = f"""
const {{ ExtensionParent }} = ChromeUtils.importESModule("resource://gre/modules/ExtensionParent.sys.mjs");
const {{ ExtensionPermissions }} = ChromeUtils.importESModule("resource://gre/modules/ExtensionPermissions.sys.mjs");
const {{ tabTracker, windowTracker }} = ExtensionParent.apiManager.global;
const id = "{FIREFOX_ID}", extension = WebExtensionPolicy.getByID(id)?.extension;
const windowOf = (id) => windowTracker.getWindow(id, null);
"""


class Firefox:
    origin = f"moz-extension://{_UUID}"

    def __init__(self, folder, extension, env, register, sites):
        self._profile, self._extension = folder / "profile", extension
        self._profile.mkdir()
        preferences = _PREFERENCES | {"browser.download.dir": str(folder / "downloads")}
        preferences["intl.locale.requested"] = env["LANGUAGE"]
        preferences["network.socket.forcePort"] = f"443={sites.secure_port}"
        self._pop_up_origin = f"http://{POP_UP_HOST}:{sites.port}"
        self._authority, self._installed = sites.certificate.authority, False
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
        (self._profile / "user.js").write_text("".join(lines))
        self.host_manifests = Path(env["HOME"], ".mozilla", "native-messaging-hosts")
        if register:
            write_host_manifest("firefox", self.host_manifests)
        command = ["firefox", "--headless", "--no-remote", "--marionette", "--remote-allow-system-access"]
        command += ["--width=1280", "--height=900", "--profile", self._profile]
        self._command, self._env, self._log = command, env, folder / "browser.log"
        self._port_file = self._profile / "MarionetteActivePort"
        self.launch()

    def launch(self):
        self._port_file.unlink(missing_ok=True)
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(self._command, env=self._env, stdout=log, stderr=log)

    def connect(self):
        port = until(lambda: self._port_file.exists() and self._port_file.read_text(), "Firefox to start", 90)
        self._marionette = Marionette("127.0.0.1", port=int(port))
        self._marionette.start_session()
        self._marionette.set_context("chrome")
        self._marionette.timeout.script = 90
        # Marionette turns the pop-up blocker off.
        blocking = """Services.prefs.setBoolPref("dom.disable_open_during_load", true);
            const site = Services.scriptSecurityManager.createContentPrincipalFromOrigin(args[0]);
            Services.perms.addFromPrincipal(site, "popup", Services.perms.ALLOW_ACTION)"""
        self.chrome(blocking, self._pop_up_origin)
        if not self._installed:
            preparing = """const permissions = ["internal:privateBrowsingAllowed"];
                await ExtensionPermissions.add(id, {permissions, origins: []});
                Cc["@mozilla.org/security/x509certdb;1"].getService(Ci.nsIX509CertDB)
                    .addCertFromBase64(args[0], "C,,")"""
            self.chrome(preparing, self._authority)
            Addons(self._marionette).install(str(self._extension), temp=True)
        until(lambda: self.chrome("return SidebarController.sidebars.has(args[0])", _SIDEBAR), "the extension to load")

    def chrome(self, statements, *args):
        """Runs statements in the browser's own window."""
        script = f"return (async (args) => {{ {_PRELUDE} {statements} }})(arguments[0])"
        try:
            return self._marionette.execute_script(script, [args], sandbox="system")
        except MarionetteException as error:
            raise PageError(error.message) from None

    def first_tab(self, url):
        opening = """SidebarController.hide();
            return tabTracker.getId(gBrowser.selectedTab = gBrowser.addTrustedTab(args[0]))"""
        return self.new_tab(lambda: self.chrome(opening, url))

    def new_tab(self, create):
        tab_id = create()
        page = _FirefoxPage(self, f"tabTracker.getTab({tab_id}).linkedBrowser")
        page.id = tab_id
        return page

    def open_panel(self, control, window_id):
        self.chrome("await windowOf(args[0]).SidebarController.show(args[1])", window_id, _SIDEBAR)
        return self._panel(window_id)

    def close_panel(self, panel):
        self.chrome(f"{panel.sidebar}.hide()")

    def press_toolbar_button(self, url):
        pressing = """const top = windowTracker.topWindow;
            await ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(top);
            return windowTracker.getId(top)"""
        window_id = self.chrome(pressing)
        return lambda: self._panel(window_id)

    def choose_from_menu(self, control, tab, item):
        tab.right_click_corner()
        choosing = """const menu = document.getElementById("contentAreaContextMenu");
            const item = menu.state === "open" && menu.querySelector(`menuitem[id$="_${args[0]}"]`);
            if (!item) return false;
            if (item.parentNode.state === "open") item.parentNode.activateItem(item);
            else return item.parentNode.parentNode.openMenu(true);
            return windowTracker.getId(window)"""
        window_id = until(lambda: self.chrome(choosing, item), "the context menu")
        return lambda: self._panel(window_id)

    def press_shortcut(self, control, tab, name):
        self.chrome("extension.shortcuts.onCommand(args[0])", name)

    def set_panel_width(self, panel, width):
        resizing = f"""const box = {panel.sidebar}._box, {{ style }} = box;
            style.minWidth = style.maxWidth = style.width = box.getBoundingClientRect().width + args[0] + "px";"""
        self.chrome(resizing, width - panel.eval("innerWidth"))

    def set_scheme(self, scheme):
        self.chrome("Services.prefs.setIntPref('ui.systemUsesDarkTheme', args[0])", int(scheme == "dark"))

    def grant(self, control, origins, permissions=()):
        adding = "await ExtensionPermissions.add(id, {origins: args[0], permissions: args[1]}, extension)"
        self.chrome(adding, origins, permissions)

    def stop_background(self, control):
        self.chrome(
            "await extension.terminateBackground({ignoreDevToolsAttached: true, disableResetIdleForTest: true})"
        )

    def frame(self, page, host):
        context = f"""{page._element}.browsingContext.getAllBrowsingContextsInSubtree().find((inner) =>
            inner.parent && inner.currentWindowGlobal?.documentPrincipal.origin.split("^")[0] === "https://{host}")"""
        until(lambda: self.chrome(f"return !!{context}"), f"a frame of {host}")
        return _FirefoxPage(self, f"({{browsingContext: {context}, focus: () => {page._element}.focus()}})")

    def quit(self, to_restart=False):
        if to_restart and not self._installed:
            # A temporary add-on ends with the browser.
            Addons(self._marionette).install(str(pack(self._extension, self._profile.with_name("sidekeep.xpi"))))
            self._installed = True
        self._marionette._send_message("Marionette:Quit", {"flags": ["eForceQuit"]})
        self._marionette.delete_session(send_request=False)

    def _panel(self, window_id):
        sidebar = f"windowOf({window_id}).SidebarController"
        panel = _FirefoxPage(self, f"{sidebar}.browser.contentDocument.getElementById('webext-panels-browser')")
        panel.sidebar = sidebar
        return panel


class _FirefoxPage(Page):
    def __init__(self, browser, element):
        self._browser, self._element = browser, element

    def _with_page(self, statements, *args):
        found = f"const element = {self._element}, page = element.browsingContext.currentWindowGlobal;"
        return self._browser.chrome(found + statements, *args)

    def _script(self, script, sandbox=None):
        running = "return page.getActor('MarionetteCommands').executeScript(args[0], [], args[1])"
        return self._with_page(running, script, {"sandboxName": sandbox, "newSandbox": True, "timeout": 90000})

    def _evaluate(self, promise):
        return self._script(f"return {promise}")

    def _click_at(self, x, y):
        self._with_page("element.focus()")
        clicking = f"""for (const type of ["mousedown", "mouseup"])
            window.synthesizeMouseEvent(type, {x}, {y}, {{button: 0, clickCount: 1}})"""
        self._script(clicking, "system")

    def right_click_corner(self):
        self._script('window.synthesizeMouseEvent("contextmenu", 12, 16, {button: 2})', "system")

    def _keys(self, statements):
        self._with_page("element.focus()")
        starting = """const input = Cc["@mozilla.org/text-input-processor;1"].createInstance(Ci.nsITextInputProcessor);
            input.beginInputTransactionForTests(window);"""
        self._script(starting + statements, "system")

    def _insert(self, text):
        self._keys(f"input.commitCompositionWith({json.dumps(text)})")

    def _press(self, key, modifiers):
        self._keys(
            f"""const events = {json.dumps([*modifiers, key])}.map((key) => new window.KeyboardEvent("", {{
                key, keyCode: /^[a-z0-9 ]$/i.test(key) ? key.toUpperCase().charCodeAt(0) : 0 }}));
            for (const event of events) input.keydown(event);
            for (const event of events.reverse()) input.keyup(event);"""
        )

    def picture(self):
        drawing = """const picture = await page.drawSnapshot(null, 1, "white");
            const canvas = document.createElementNS("http://www.w3.org/1999/xhtml", "canvas");
            Object.assign(canvas, {width: picture.width, height: picture.height});
            canvas.getContext("2d").drawImage(picture, 0, 0);
            return canvas.toDataURL().split(",")[1]"""
        return base64.b64decode(self._with_page(drawing))
