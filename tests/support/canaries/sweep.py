"""Plays the day, and the command line after it, under strace, and keeps all that they gave out."""

import asyncio
import os
import shlex
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from urllib.parse import urlsplit

from mcp import Client, StdioServerParameters

from native_host.harness.agent_model import AgentModel
from native_host.harness.jev import ScriptedJev, deciding
from native_host.harness.model import ScriptedModel
from native_host.harness.wire import Host
from tests.support.canaries.day import SCENES
from tests.support.canaries.planting import Canaries
from tests.support.canaries.tracing import Trace, traced
from tests.support.public_web import PublicWeb
from tests.support.search_engine import SearchEngine
from tests.support.terminal import SIDEKEEP, at_terminal


class _HeardHost(Host):
    def __init__(self, *arguments):
        self.called, self.said = set(), []
        super().__init__(*arguments)

    def start(self, method, /, **params):
        self.called.add(method)
        return super().start(method, **params)

    def receive(self, timeout=120):
        self.said.append(message := super().receive(timeout))
        return message


class Sweep:
    def __init__(self, folder):
        self.canaries = Canaries()
        self.plant = self.canaries.plant
        self.passphrase = self.canaries.own("passphrase")
        self.keys = {
            name: self.canaries.own(name) for name in ("cloud", "anthropic", "ollama", "local", "engine", "jev")
        }
        self.models, self.exports, self.items, self.commands = {}, {}, [], set()
        self.user = folder / "user"
        """The user's home, with the data folder, TMPDIR and the log."""
        self.home, self.log, self.saved = self.user / "sidekeep", self.user / "stderr", folder / "saved"
        for each in (self.user / "tmp", self.saved):
            each.mkdir(parents=True)
        cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        settings = {
            "HOME": self.user, "XDG_CACHE_HOME": self.user / "cache", "TMPDIR": self.user / "tmp",
            "SIDEKEEP_HOME": self.home, "HF_HOME": os.environ.get("HF_HOME", cache / "huggingface"),
            "PYTHON_KEYRING_BACKEND": "keyring.backends.fail.Keyring",
        }  # fmt: skip
        self._watched = [*traced(folder / "trace"), "env", *(f"{name}={value}" for name, value in settings.items())]
        self._logged = [*self._watched, "sh", "-c", f'exec "$@" 2>>{shlex.quote(str(self.log))}', "sh"]
        self._play_the_day()
        self.typed = {name: self.plant(f"{name} command") for name in ("redact", "scan", "memory", "mcp")}
        with ThreadPoolExecutor() as pool:
            for each in [pool.submit(step) for step in (self._serve_mcp, self._check_text, self._keep_memory)]:
                each.result()
        self.trace = Trace(folder / "trace")

    def _play_the_day(self):
        with ExitStack() as stack:
            self.cloud, self.web = stack.enter_context(AgentModel()), stack.enter_context(PublicWeb())
            self.anthropic, self.ollama, self.local = (stack.enter_context(ScriptedModel(chunk=1000)) for _ in range(3))
            self.engine = stack.enter_context(SearchEngine(self.keys["engine"]))
            self.jev = stack.enter_context(ScriptedJev(deciding("Zoom")))
            self.cloud.answer, self.jev.key = "Noted.", self.keys["jev"]
            self.servers = {urlsplit(getattr(self, name).url).netloc: name for name in self.keys}
            self.servers[f"127.0.0.1:{self.web.port}"] = "web"
            self.host = stack.enter_context(_HeardHost(self.home, [*self._logged, *self.web.host_command]))
            for scene in SCENES:
                scene(self)
            # The trace is whole only when strace has ended by itself.
            self.host.process.stdin.close()
            self.host.process.wait()

    def _file(self, name, text):
        (self.saved / name).write_text(text, encoding="utf-8")
        return self.saved / name

    def _type(self, *words):
        self.commands.add(words[0])
        shown, status = at_terminal(words, ("passphrase: ", self.passphrase), before=self._watched)
        assert status == 0, shown
        return shown

    def _check_text(self):
        self.exports["redact"] = self._type("redact", self._file("letter.txt", self.typed["redact"].text))
        self.commands.add("scan")
        scanning = [*self._logged, SIDEKEEP, "scan"]
        subprocess.run(scanning, input=self.typed["scan"].text.encode(), stdout=subprocess.PIPE, check=True)

    def _keep_memory(self):
        self._type("memory", "profile", "--set", self._file("profile.txt", self.typed["memory"].personal))

    def _serve_mcp(self):
        self.commands.add("mcp")
        printing = shlex.join(["cat", str(self._file("passphrase", self.passphrase))])
        program, *words = [*self._logged, SIDEKEEP, "mcp", "--passphrase-command", printing]

        async def read():
            async with Client(StdioServerParameters(command=program, args=words, env=dict(os.environ))) as client:
                calls = [("search", {"query": f"ferry {self.typed['mcp'].text}"})]
                calls += [("fetch", {"id": item}) for item in self.items]
                return [(await client.call_tool(*call)).content[0].text for call in calls]

        self.exports["mcp"] = asyncio.run(read())
