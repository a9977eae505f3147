"""Backing up and restoring the vault, and the ledger."""

import base64
import time
from functools import partial

from native_host.vault.ledger import Ledger
from tests.benchmarks.speed.history import WithConversations
from tests.benchmarks.speed.scene import Feature, pieces, sample, seconds
from tests.benchmarks.speed.stopwatch import hold, shown_after
from tests.support.first_run import PASSPHRASE
from tests.support.options import downloaded, spent

_PURPOSES = ("chat", "agent", "title", "suggestion", "decision")


class Backup(WithConversations):
    BACK_UP, RESTORE = "Back up", "Restore"

    def wire(self):
        data = bytearray()

        def download():
            made = self.host.call("backup.create", passphrase=PASSPHRASE)
            while len(data) < made["size"]:
                piece = self.host.call("backup.read", transfer=made["transfer"], offset=len(data))
                data.extend(base64.b64decode(piece["data"]))

        def upload(host):
            transfer = None
            for piece in pieces(data):
                transfer = host.call("backup.write", transfer=transfer, **piece)["transfer"]
            host.call("backup.restore", transfer=transfer, passphrase=PASSPHRASE)

        yield self.BACK_UP, [seconds(download)]
        with self.new_host(self.home / "by-wire") as other:
            other.call("hello")
            yield self.RESTORE, [seconds(upload, other)]

    def command(self):
        given = (self.home / "vault.backup", "--passphrase-file", self.saved("phrase.txt", PASSPHRASE.encode()))
        yield self.BACK_UP, [self.run("memory", "backup", *given)]
        yield self.RESTORE, [self.run("memory", "restore", *given, home=self.home / "by-command")]

    def sidebar(self):
        page = self.browser.open_options("vault")
        page.click("[name=backup]")
        for name in ("passphrase", "again"):
            page.type(f"dialog [name={name}]", PASSPHRASE)
        yield self.BACK_UP, [shown_after(page, lambda: page.press("Enter"), ".news", "in your downloads")]
        data = downloaded(self.browser, "*.backup")
        self.browser.reset()
        page = self.browser.open_options("vault")
        page.click("[name=restore]")
        page.wait_for("dialog [type=file]")
        hold(page, "vault.backup", data)
        page.run("document.querySelector('dialog [type=file]').files = globalThis.held.files")
        page.type("dialog [name='backup passphrase']", PASSPHRASE)
        yield self.RESTORE, [shown_after(page, lambda: page.press("Enter"), ".news", "Restored")]


class Spending(Feature):
    usual, unit = 5000, "calls in a year"
    SHOW, EXPORT = "Show a month", "Export"

    def prepare(self):
        super().prepare()
        ledger, chance = Ledger(self.vault), self.inputs.chance
        for left in reversed(range(self.size)):
            model, days_ago = f"model-{chance.randrange(3)}", 365 * left / self.size
            ledger.add(
                partial(spent, chance.choice(_PURPOSES), model, chance.randrange(9000), chance.random(), days_ago)
            )
        ledger.settle()

    def wire(self):
        yield self.SHOW, sample(lambda: sum(map(self.call, ("ledger.summary", "ledger.list", "budget.get"))))
        yield self.EXPORT, sample(lambda: self.call("ledger.export"))

    def sidebar(self):
        page = self.browser.open_options("activity")
        yield self.SHOW, [shown_after(page, lambda: page.click(".views a", "Spending"), ".figures")]
        page.click("button", "Export CSV")
        began = time.perf_counter()
        downloaded(self.browser, "*.csv")
        yield self.EXPORT, [time.perf_counter() - began]
