"""A file, from its bytes to the answer. The command line reads and redacts all of it."""

from tests.benchmarks.speed.scene import Feature, pieces, sample, seconds
from tests.benchmarks.speed.stopwatch import answered_after, dropped, new_chat
from tests.support.sidebar import Sidebar

READ = ".file[data-state=read]"


class _File(Feature):
    name: str
    label: str

    def wire(self):
        def ask(data):
            file = None
            for piece in pieces(data):
                file = self.host.call("file.write", file=file, size=len(data), **piece)["file"]
            self.host.call("file.read", file=file, name=self.name)
            attached = [{"kind": "file", "file": file}]
            self.host.call("chat.send", space="chat", text=self.inputs.question(), attachments=attached)

        yield self.label, sample(lambda: seconds(ask, self.content()))
        assert "@example.org" not in self.model.saw()

    def command(self):
        yield self.label, sample(lambda: self.run("redact", self.saved(self.name, self.content())))

    def sidebar(self):
        sidebar = Sidebar(self.browser)

        def ask():
            new_chat(sidebar)
            sidebar.type("#message", self.inputs.question())
            reading = dropped(sidebar, self.name, self.content(), "#message", READ)
            return reading + answered_after(sidebar, lambda: sidebar.press("Enter"))

        yield self.label, sample(ask)


class Pdf(_File):
    usual, unit = 30, "pages"
    name, label = "manual.pdf", "Attach a PDF and ask"
    targets = {(label, "wire"): 5000}

    def content(self):
        return self.inputs.pdf(self.size)


class Csv(_File):
    usual, unit = 10_000, "rows"
    name, label = "customers.csv", "Attach a customer list and ask"
    targets = {(label, "command"): 10_000}

    def content(self):
        return self.inputs.customers(self.size)
