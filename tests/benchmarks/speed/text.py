"""Redacting and scanning a text."""

from tests.benchmarks.speed.peers import peer
from tests.benchmarks.speed.scene import Feature, sample
from tests.benchmarks.speed.stopwatch import typed


class _OnText(Feature):
    usual, unit = 10_000, "characters"
    method: str
    label: str

    def wire(self):
        self.host.call(self.method, text=self.inputs.prose(self.usual))
        yield self.label, sample(lambda: self.call(self.method, text=self.inputs.prose(self.size)))

    def command(self):
        def run():
            # `scan` exits with 1 when it flags something.
            return self.run(self.method, self.saved("text.txt", self.inputs.prose(self.size).encode()), accepted=(0, 1))

        yield self.label, sample(run)


class Redact(_OnText):
    method, label = "redact", "Redact a text"

    def sidebar(self):
        page = self.browser.open_options("privacy")
        page.wait_for(".as-sent mark")

        def redact():
            text = f"{self.inputs.faker.email()} {self.inputs.prose(self.size)}"
            return typed(page, "[name=trial]", text, ".as-sent mark")

        yield self.label, sample(redact)

    def peer(self):
        if python := self.peers.get("presidio"):
            with peer(python, "presidio") as presidio:
                presidio(self.inputs.prose(2000))
                yield self.label, sample(lambda: presidio(self.inputs.prose(self.size))["seconds"])


class Scan(_OnText):
    method, label = "scan", "Scan a text"
