"""Chromium asks a site's service worker before the blocking rules. This one tells its site what it sees."""

import pytest

from tests.support.browsers.page import until
from tests.support.browsers.site import WEB_CHAT_HOST
from tests.support.driver import Run, blocked

KEPT = "https://other.test/kept"
WORKER = """oninstall = () => skipWaiting();
onfetch = (event) => event.request.url.includes("/kept") && event.respondWith(fetch("/told?" + event.request.url).then(
    () => new Response("<title>Kept</title><button>Kept words</button>", {headers: {"Content-Type": "text/html"}})));"""


@pytest.fixture
def run(browser):
    return Run(browser)


@pytest.fixture
def install_worker(browser):
    tabs = []

    def install(host, script=WORKER):
        browser.sites.serve(script, host, "/worker.js", {"Content-Type": "text/javascript"})
        browser.sites.serve("", host, "/")
        tabs.append(browser.open_tab(f"https://{host}/"))
        tabs[-1].run("await navigator.serviceWorker.register('/worker.js'); await navigator.serviceWorker.ready")

    yield install
    for tab in tabs:
        tab.run("await (await navigator.serviceWorker.ready).unregister()")


def forwards(run, to):
    return [
        run.sites.serve(f"<script>location.replace('{to}')</script>"),
        run.sites.serve(f"<meta http-equiv=refresh content='0;url={to}'>"),
        run.sites.serve("Leaving", headers={"Refresh": f"0;url={to}"}),
    ]


def trouble_seen(run):
    return run.ask("look", tab=run.tab, tier="text", origins=[run.origin()]).get("trouble")


@pytest.mark.parametrize("host", ["other.test", pytest.param(WEB_CHAT_HOST, marks=pytest.mark.slow)])
def test_a_page_that_a_service_worker_serves_out_of_bounds_is_left_unread(browser, run, install_worker, host):
    install_worker(host)
    kept = f"https://{host}/kept"
    via = run.sites.serve("", headers={"Location": kept})
    start = run.sites.serve(f"<a href={kept}>Link</a> <a href={via}>Via</a>")
    run.confine([run.origin()] if host == "other.test" else None)
    run.go(start)
    if host == "other.test":
        odd = ["HTTPS://OTHER.test/kept", "https:other.test/kept"]
        odd += [f"{slashes}other.test/kept" for slashes in ("//", "/\\", "\\/")]
        # Firefox escapes control characters, which makes these paths.
        if browser.family == "chromium":
            odd += ["ht\ttps://other.test/kept", "/\t/other.test/kept", f"\x01{kept}"]
        run.confine([])
        run.confine([run.origin(), "https://site.test"])
        for location in [*odd, "https://site.test@other.test/kept"]:
            run.sites.serve("", path="/out", headers={"Location": location})
            outcome = run.go((run.origin() if location.startswith("https:o") else "https://site.test") + "/out")
            assert str(blocked(outcome)).endswith("other.test/kept"), (location, outcome)
            assert "/told" not in str(run.sites.seen_by(host)), location
        run.sites.serve("<title>Home</title>", path="/home")
        for location in (f"/home?from={kept}", "home", "//site.test/home", "https://site.test:443/home"):
            run.sites.serve("", path="/in", headers={"Location": location})
            outcome = run.go("https://site.test/in")
            assert (outcome["trouble"], outcome["tab"]["title"]) == (None, "Home"), location
        for forward in forwards(run, kept):
            trouble = run.go(forward)["trouble"] or until(lambda: trouble_seen(run), "the page to forward")
            assert (trouble["kind"], trouble["url"]) == ("blocked", kept), forward
            assert "/kept" not in str(run.sites.seen_by(host)), forward
        for forward in forwards(run, "https://site.test/home"):
            run.go(forward)
            until(lambda: run.ask("look", tab=run.tab, tier="text", origins=[])["tab"]["title"] == "Home", forward)
        run.go(start)
    for name in ("Via", "Link"):
        outcome = run.click(name)
        assert (blocked(outcome), outcome["tab"]["url"]) == (kept, start)
        # Until the run is held to listed sites a link is the gate's to judge: Chromium asks the worker first.
        unheld = (browser.family, name, host) == ("chromium", "Link", WEB_CHAT_HOST)
        assert unheld or "/told" not in str(run.sites.seen_by(host))
        for tier in ("text", "controls"):
            assert "Kept" not in str(run.ask("look", tab=run.tab, tier=tier, origins=[f"https://{host}"]))
    run.confine([run.origin(), f"https://{host}"])
    assert (run.click("Via")["tab"]["title"] == "Kept") == (host == "other.test")


def test_a_worker_learns_nothing_of_a_scripted_post_a_new_window_or_a_frames_forward(run, install_worker):
    install_worker("other.test")
    frame = run.sites.serve(f"<script>onmessage = () => top.location = '{KEPT}'</script>", "third.test")
    page = f"""<form method=post action={KEPT}></form><iframe src={frame}></iframe>
        <button onclick="window.open('{KEPT}'); frames[0].postMessage('', '*')">Others</button>
        <button onclick="document.forms[0].submit()">Post</button>"""
    run.confine([run.origin()])
    start = run.sites.serve(page)
    run.go(start)
    # The rig calls the panel with a gesture, as a press on Allow does.
    outcome = run.click("Others")
    assert (outcome["tab"]["url"], outcome["opened"]) == (start, [])
    assert blocked(run.click("Post")) == KEPT
    assert "/kept" not in str(run.sites.seen_by("other.test"))


@pytest.mark.slow
def test_a_post_that_was_held_arrives_once_and_whole(run):
    action = run.sites.serve("<title>Thanks</title>", "other.test")
    page = f"""<form method=post action={action} enctype=multipart/form-data onsubmit="count.value++">
        <input name=count value=0><textarea name=submit>Two\nlines é</textarea><input type=file name=append id=file>
        <button name=action value=send>Go</button></form>
        <script>const files = new DataTransfer(); files.items.add(new File(["High tide"], "tides.txt"));
        file.files = files.files</script>"""
    run.confine([run.origin(), run.origin("other.test")])
    run.go(run.sites.serve(page))
    assert run.click("Go")["tab"]["title"] == "Thanks"
    (sent,) = run.sites.seen_by("other.test")
    for name, value in {"count": "1", "submit": "Two\r\nlines é", "action": "send"}.items():
        assert f'name="{name}"\r\n\r\n{value}\r\n' in sent.body
    assert 'filename="tides.txt"' in sent.body and "High tide" in sent.body


@pytest.mark.slow
def test_a_page_from_its_own_sites_worker_is_held_from_its_first_script_unless_it_is_the_users(
    browser, run, install_worker
):
    install_worker("other.test")
    forwarding = f"""onfetch = (event) => event.respondWith(new Response("<script>location.replace('{KEPT}')</script>",
        {{headers: {{"Content-Type": "text/html"}}}}))"""
    install_worker("third.test", forwarding)
    run.confine(["https://third.test"])
    trouble = run.go("https://third.test/out")["trouble"] or until(lambda: trouble_seen(run), "the page to forward")
    assert trouble["url"] == KEPT
    assert "/kept" not in str(run.sites.seen_by("other.test"))
    browser.open_tab("https://third.test/out").wait_until("document.title === 'Kept'")
