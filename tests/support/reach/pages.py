"""The pages of the `miniwob` package, served on loopback. An episode is one load of a page, with a seed."""

import json
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from importlib.metadata import distribution
from pathlib import Path
from threading import Thread
from urllib.parse import unquote

# Importing the package would need Selenium and Gymnasium.
FOLDER = Path(distribution("miniwob").locate_file("miniwob/html"))
_EPISODE = """<script>addEventListener("load", () => {
    Math.seedrandom(%s);
    core.EPISODE_MAX_TIME = 600000;
    core.countdownTimer = () => {};
    core.startEpisodeReal();
    const end = core.endEpisode;
    core.endEpisode = (...given) => {
        end(...given);
        const report = new XMLHttpRequest();
        report.open("POST", `${location.pathname}?${WOB_RAW_REWARD_GLOBAL}`, false);
        report.send();
    };
})</script>"""


class Pages(ThreadingHTTPServer):
    """Adds one script to each page, which seeds it, starts it, lifts its time limit and reports its reward."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.rewards = {}
        self.episodes = []
        Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def address(self, kind, seed):
        self.episodes.append((kind, seed))
        return f"http://site.test:{self.server_port}/miniwob/{len(self.episodes) - 1}.episode"


class _Handler(SimpleHTTPRequestHandler):
    def __init__(self, *given):
        super().__init__(*given, directory=FOLDER)

    def do_GET(self):
        if not self.path.endswith(".episode"):
            return super().do_GET()
        kind, seed = self._episode()
        page = (FOLDER / "miniwob" / f"{kind}.html").read_text("utf-8")
        # After the page's own `onload`, which is set in its head.
        return self._reply(page + _EPISODE % json.dumps(f"{kind} {seed}"))

    def do_POST(self):
        self.server.rewards.setdefault(self._episode(), float(unquote(self.path.partition("?")[2])))
        self._reply("")

    def _episode(self):
        return self.server.episodes[int(Path(self.path.partition("?")[0]).stem)]

    def _reply(self, html):
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.send_header("Cache-Control", "no-store")
        self.end_headers()
        self.wfile.write(html.encode())

    def log_message(self, *_):
        pass
