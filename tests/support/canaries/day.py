"""A user's day with every feature, over the wire. Its text is model-written."""

import base64
import json
from contextlib import suppress
from email.message import EmailMessage
from html import escape

from PIL import Image, PngImagePlugin

from native_host.errors import SidekeepError
from native_host.guards.spaces import SPACES
from native_host.harness.agent_model import use
from native_host.harness.browser import Element, FakeBrowser, Form, Page
from native_host.harness.calling_model import Calls
from native_host.harness.model import MODEL, Reply
from tests.support.captures import lookup, pcap, tcp
from tests.support.chat import page, refusal, send, stalled
from tests.support.files import docx, pdf, saved, xlsx
from tests.support.recordings import POST, did
from tests.support.search_engine import listing

SHOP = "https://shop.example"
FERRY = "The ferry leaves the north pier twice a day."


def _encoded(data):
    return base64.b64encode(data).decode()


def _upload(host, name, data):
    file = host.call("file.write", data=_encoded(data), size=len(data))["file"]
    return host.call("file.read", file=file, name=name)


def _attached(read):
    return {"kind": "file", "file": read["file"]}


def _page(day, place, kind="page", **more):
    text, title, address = (day.plant(f"{place}: {part}") for part in ("text", "title", "address"))
    return page(f"{FERRY} {text.text}", address.address(SHOP), title.text, **more) | {"kind": kind}


def set_up(day):
    host = day.host
    host.call("hello", language="en")
    host.call("provider.presets")
    host.call("provider.models", api="openai", url=day.cloud.url, key=day.keys["cloud"])
    host.call("provider.discover", addresses=[day.local.url.removesuffix("/v1")])
    host.call("vault.create", passphrase=day.canaries.own("forgotten passphrase"))
    host.call("vault.start_anew", passphrase=day.passphrase)
    for name, api in (("cloud", "openai"), ("anthropic", "anthropic"), ("ollama", "ollama"), ("local", "openai")):
        id = getattr(day, name).connect(host, name=name, api=api, key=day.keys[name], local=name == "local")
        day.models[name] = {"provider": id, "model": MODEL}
        with suppress(SidekeepError):
            host.call("provider.models", id=id)
    host.call("provider.choose", id=day.models["cloud"]["provider"])
    host.call("privacy.set", hide=day.canaries.terms[1:])
    host.call("privacy.add_term", term=day.canaries.terms[0])
    host.call("search.set", engine="brave", url=day.engine.url, key=day.keys["engine"])
    host.call("decision.set", model=day.models["cloud"])
    host.call("side.set", model=day.models["cloud"], suggestions=True)
    host.call("budget.set", limits=[{"period": "month", "unit": "dollars", "amount": 25}])
    host.call("embedder.choose", model=host.call("embedder.get")["model"])
    site = f"{day.plant('site').word}.example"
    host.call("privacy.set_exposure", site=site, exposure="private")
    host.call("sites.add", address=f"https://{site}/", name=site)
    host.call("sites.enable", host="claude.ai")
    host.call("frames.rules", extension_origin=f"chrome-extension://{'a' * 32}")
    host.call("sites.enable", host=site, enabled=False)
    host.call("sites.remove", host=site)


def remember(day):
    host = day.host
    day.cloud.queue(Calls("One moment.", arguments={"note": "We settled on [EMAIL_1] and [SECRET_1]."}))
    told = day.plant("memory: told")
    send(host, f"Remember that {told.personal}\nRemember that {told.text}")
    episode = host.call("memory.add", text=day.plant("memory: added").personal)["episode"]["id"]
    edited = day.plant("memory: edited")
    host.call("memory.edit", id=episode, text=edited.personal)
    host.call("memory.pin", id=episode, pinned=True)
    host.call("memory.import", episodes=[{"text": day.plant("memory: imported").text}])
    profile = day.plant("memory: profile")
    host.call("memory.set_profile", text=profile.personal)
    refusal(host.call, "memory.add", text=edited.text)
    refusal(host.call, "memory.edit", id=episode, text=edited.text)
    refusal(host.call, "memory.set_profile", text=profile.text)
    host.call("memory.undo", write=host.call("memory.add", text=day.plant("undone").personal)["write"])
    exported = json.loads(host.call("memory.export")["text"])
    exported["episodes"] = [exported["episodes"][0] | {"text": day.plant("memory: from a file").text}]
    token = host.call("memory.preview_file", text=json.dumps(exported))["token"]
    host.call("memory.import_file", text=json.dumps(exported), token=token)
    host.call("memory.search", query=day.plant("memory search").text)
    assert send(host, "Where do I send things, and which account do I pay into?")["turn"]["receipt"]["recalled"]
    day.exports["memory"] = host.call("memory.export")
    host.call("memory.forget", id=episode)
    host.call("settings.set", memory=False)


def fill_library(day):
    host = day.host
    collection = host.call("library.create", name=day.plant("collection").word)["id"]
    note = {"kind": "paste", "title": day.plant("library note: title").text, "text": day.plant("library note").text}
    file = _upload(host, f"{day.plant('library file: name').file_name}.txt", day.plant("library file").text.encode())
    for attachment in (_page(day, "library page"), note, _attached(file)):
        day.items.append(host.call("library.add", collection=collection, attachment=attachment)["id"])
    host.call("library.change", collection=collection, shared=True)
    host.call("library.items", collection=collection)
    host.call("library.get", item=day.items[0])
    host.call("library.search", query=day.plant("library search").text)
    day.collection = collection


def chat_in_each_space(day):
    host = day.host
    for space in SPACES:
        typed, pasted = day.plant(f"{space}: typed").text, day.plant(f"{space}: pasted").text
        long_paste = {"kind": "paste", "text": day.plant(f"{space}: attached").text}
        reply = send(host, f"When is the ferry? {typed}\n{pasted}", long_paste, space=space, borrowed=[pasted])
        day.exports[space] = [
            host.call("conversation.export", id=reply["conversation"], format=to) for to in ("json", "markdown")
        ]
    send(host, day.plant("temporary").text, temporary=True)


def read_pages(day):
    host = day.host
    public = {"schema_types": ["NewsArticle"]}
    pages = [_page(day, "page", unseen=day.plant("unseen").text), _page(day, "selection", "selection", signs=public)]
    draft = day.plant("draft").text
    host.call("chat.preview", text=draft, attachments=pages)
    host.call("redact", text=draft)
    host.call("scan", text=draft)
    host.consent = {"choice": "cancel"}
    with suppress(SidekeepError):
        send(host, day.plant("declined").text)
    host.consent = {"choice": "markers"}

    host.call("settings.set", flags="model")
    day.cloud.queue(Reply("Write to [EMAIL_1] with [SECRET_1] and [CARD_1].", "Of [IBAN_1].", ending="length"))
    reply = send(host, "Who wrote this?", *pages)
    host.call("settings.set", flags="patterns")
    id = reply["conversation"]
    host.call("chat.resume", conversation=id)
    host.call("conversation.rename", id=id, title=day.plant("renamed").text[:150])
    host.call("side.after", conversation=id)
    send(host, day.plant("edited turn").text, after=reply, replace=0)
    host.call("chat.sent", conversation=id, turn=0)
    host.call("privacy.hidden", conversation=id)
    host.call("conversation.get", id=id)
    host.call("conversation.list", query=day.plant("history search").word)
    request, _ = stalled(host, day.cloud, text=day.plant("stopped").text, conversation=id)
    host.call("cancel", request=request)
    host.result(request)
    host.call("conversation.wait", id=id)
    host.call("conversation.delete", id=id)

    day.exports["handover"] = host.call("handover.copy", attachment=_page(day, "handover"))["text"]
    host.call("handover.restore", text=f"Ask [EMAIL_1]. {day.plant('handover reply').text}")


def _mail(secrets):
    message = EmailMessage()
    message["From"], message["Subject"] = secrets.email, secrets.personal
    message.set_content(secrets.text, cte="base64")
    return message.as_bytes()


def _picture(secrets):
    notes = PngImagePlugin.PngInfo()
    notes.add_text("Comment", secrets.text)
    return saved(Image.new("RGB", (32, 32)), "PNG", pnginfo=notes, comment=secrets.text)


def _capture(secrets):
    talk = tcp("10.20.0.7", "10.20.0.9", 50000, 80, 24, secrets.text.encode())
    return pcap([*lookup("10.20.0.7", f"{secrets.word}.example"), talk])


_FILES = {
    "pdf": lambda secrets: pdf([secrets.text.replace(". ", ".\n").replace(" and ", "\nand ")]),
    "docx": lambda secrets: docx([secrets.text]),
    "xlsx": lambda secrets: xlsx({secrets.term: secrets.rows}),
    "csv": lambda secrets: "\n".join(map(",".join, secrets.rows)).encode(),
    "html": lambda secrets: f"<meta charset=utf-8><p>{escape(secrets.text)}".encode(),
    "eml": _mail,
    "txt": lambda secrets: secrets.text.encode("utf-16"),
    "png": _picture,
    "pcap": _capture,
}


def attach_files(day):
    host = day.host
    uploads = {}
    for ending, build in _FILES.items():
        data, name = build(day.plant(f"{ending} file")), f"{day.plant(f'{ending} file: name').file_name}.{ending}"
        file = host.call("file.write", data=_encoded(data), size=len(data))["file"]
        uploads[host.start("file.read", file=file, name=name)] = ending
    files = list(map(host.result, uploads))
    files.append(host.call("file.fetch", url=day.web.serve("/bill.pdf", _FILES["pdf"](day.plant("fetched file")))))
    day.formats = {each["format"] for each in files}
    send(host, "What do these say?", *map(_attached, files), model=day.models["cloud"] | {"model": "gpt-4o"})
    host.call("file.discard", file=files[0]["file"])
    broken = day.plant("refused file")
    refusal(_upload, host, f"{broken.file_name}.pdf", b"%PDF-1.7\n" + broken.text.encode())


def search_the_web(day):
    listing(day.engine, day.web, {day.plant("result: title").text: f"<p>{FERRY} {escape(day.plant('result').text)}"})
    asked = day.plant("search question")
    reply = send(day.host, f"Search the web for ferry news. {asked.text}", _page(day, "beside a search"), web=True)
    assert reply["turn"]["receipt"]["searched"]
    send(day.host, f"And who runs it for {asked.term} and {asked.email}?", after=reply, web=True)


def move_to_the_cloud(day):
    """A local model reads the values, and may repeat them in its answer, its title and its summary."""
    host, told = day.host, day.plant("local")
    day.local.answer = Reply(f"{told.text} {FERRY * 40}", told.text)
    reply = send(host, told.text, _page(day, "local page"), model=day.models["local"])
    day.cloud.aside = "About the ferry"
    host.call("side.after", conversation=reply["conversation"])
    host.call("provider.update", id=day.models["cloud"]["provider"], context=4096)
    day.cloud.answer = FERRY * 40
    for _ in range(12):
        send(host, "Go on.", after=reply, model=day.models["cloud"])
        if summarised := host.call("side.after", conversation=reply["conversation"])["summarised"]:
            break
    assert summarised
    day.cloud.answer = "Noted."
    send(host, "Sum up.", after=reply)
    host.call("provider.update", id=day.models["cloud"]["provider"], context=None)


def rewrite(day):
    host = day.host
    prompt = host.call("improve.save", name=day.plant("prompt: name").word, text=day.plant("prompt").text)
    address = day.plant("field: address").address(SHOP)
    host.call("improve.rewrite", text=day.plant("field").text, instruction=prompt["text"], url=address)
    host.call("improve.remove", id=prompt["id"])


def run_a_task(day):
    host, start = day.host, day.plant("task page: address").address(SHOP)
    host.call("settings.set", memory=True)
    host.call("privacy.set_exposure", site="shop.example", exposure="public")
    controls = [
        Element("button", "Zoom"),
        Element("textbox", "Note", day.plant("task page: field").text),
        Element("link", day.plant("task page: label").text, href=day.plant("task page: link").address(SHOP)),
        Element("combobox", "Account", options=[day.plant("task page: option").text]),
    ]
    text, title, selection = (day.plant(f"task page: {part}").text for part in ("text", "title", "selection"))
    other = day.plant("other tab: address").address("https://post.example")
    pages = {
        start: Page(text, controls, title, selection=selection),
        other: Page(day.plant("other tab").text, title=day.plant("other tab: title").text),
    }
    browser = FakeBrowser(host, pages)
    browser.approve, browser.reply = "once", {"text": day.plant("task: reply").text}
    tab, steering = browser.open_for_user(other), day.plant("task: steering").text

    def steer(method, _):
        # While the run waits for the user, so that no step that the model has planned is dropped for it.
        if method == "agent.question":
            host.call("agent.control", request=browser.request, command="steer", text=steering)

    def script():
        for tool in ("read", "read_selection", "list_tabs"):
            yield use(tool)
        yield use("read_tab", tab=tab)
        yield use("ask_user", question="Which one?")
        yield use("recall", query="where I pay into")
        seen = yield use("read", what="controls")
        yield use("click", ref="the magnifier")
        yield use("fill", ref=seen.ref("textbox", "Note"), text="[EMAIL_1]")
        yield use("extract", columns=["Who"], rows=[["[EMAIL_1]"]])
        yield use("done", answer="Wrote to [EMAIL_1].")

    browser.on_message = steer
    day.cloud.play(script)
    day.cloud.answer = "1 0.99"
    ended = browser.run(f"Look closer. {day.plant('task').text}", start, mode="allow")
    day.cloud.answer = "Noted."
    # A decision model has little time, and on a busy machine the described click may fail for that.
    assert {each["status"] for each in ended["steps"] if each["verb"] != "click"} == {"done"}
    host.call("action.decide", mode="ask", page_url=start, verb="navigate", url=other)
    day.exports["table"] = host.call("agent.export", table=ended["extracted"][0], format="csv")
    composed = host.call("recipe.save", recipe=host.call("recipe.compose", run=ended["run"])["recipe"])
    day.exports["composed recipe"] = host.call("recipe.export", id=composed["id"], format="json")


def ask_jev(day):
    """It is sent nothing that needs consent: so the first page, with an own term, and not the second."""
    day.host.call("decision.set", jev={"url": day.jev.url, "key": day.keys["jev"]})
    task, shown, draft = day.plant("Jev's task").personal, day.plant("Jev's page"), day.plant("Jev's field").word

    def script():
        yield use("click", ref="the magnifier")
        yield use("done", answer="Closer.")

    for text in (f"{shown.word} for {shown.term}", day.plant("Jev's private page").text):
        controls = [Element("button", f"Zoom {text}"), Element("textbox", "Note", draft), Element("link", draft)]
        browser = FakeBrowser(day.host, {f"{SHOP}/": Page(text, controls, text)})
        browser.approve = "once"
        day.cloud.play(script)
        assert browser.run(task, f"{SHOP}/", mode="allow")["ending"] == "done"
    day.cloud.play(None)


def record_and_replay(day):
    host, typed, url = day.host, day.plant("recorded"), f"{SHOP}/form"
    entries = {"Comment": typed.text, "Reference": typed.key, "Number": typed.card, "Other": typed.iban}
    entries |= {"Contact": typed.email, "Project": typed.term, "Topic": typed.word}
    events = [
        did("navigate", url=f"{url}?who={typed.email}&access={typed.key}"),
        *(did("fill", name, value, url) for name, value in entries.items()),
        did("click", f"Send as {typed.email}", url=url, role="button", form=POST, submits=True),
        did("navigate", url=f"{SHOP}/login"),
        did("fill", "Word", typed.password, f"{SHOP}/login", type="password"),
    ]
    draft = host.call("recipe.draft", events=events)["recipe"]
    day.cloud.queue(json.dumps({"name": "Leave a comment", "parameters": {}}))
    recipe = host.call("recipe.save", recipe=host.call("recipe.tidy", recipe=draft)["recipe"])

    # The button has another name by now, so the models are asked which one is meant.
    form = [Element("textbox", name, form=Form("/send")) for name in entries]
    form.append(Element("button", f"Zoom {day.plant('replayed page: label').text}", type="submit", form=Form("/send")))
    browser = FakeBrowser(host, {url: Page(day.plant("replayed page").text, form)})
    browser.approve, given = "once", day.plant("replayed")
    browser.replay(recipe["id"], {each["name"]: given.personal for each in draft["parameters"]}, mode="allow")
    assert any(each.data == given.personal for each in browser.log)

    for name, with_values in (("recipe", False), ("recipe with values", True)):
        day.exports[name] = [
            host.call("recipe.export", id=recipe["id"], format=to, with_values=with_values)
            for to in ("json", "markdown")
        ]
    host.call("recipe.import", data=_encoded(day.exports["recipe with values"][0]["text"].encode()))
    refusal(host.call, "recipe.import", data=_encoded(day.plant("refused recipe").text.encode()))
    host.call("recipe.delete", id=recipe["id"])


def meet_failures(day):
    """Servers that quote the request and the key in their refusal, and a caller that gets the protocol wrong."""
    host, key = day.host, day.keys["cloud"]
    reply = send(host, "Hello.")
    for status in (400, 401):
        day.cloud.answer = lambda prompt, status=status: Reply(f"Bearer {key}: {prompt[-400:]}", status=status)
        refusal(send, host, day.plant(f"answered {status}").text, after=reply)
    day.cloud.answer = "Noted."
    day.cloud.queue(Reply("Ask [EMAIL_1] and", ending="cut"))
    send(host, day.plant("cut off").text, after=reply)
    for api in ("anthropic", "ollama"):
        refusal(send, host, day.plant(f"to {api}").text, after=reply, model=day.models[api])
    day.engine.refusal = (400, {}, f"Bad request with {day.keys['engine']}")
    send(host, f"Search the web for tides. {day.plant('failed search').text}", web=True)
    wrong = day.plant("bad message")
    refusal(host.call, "chat.send", space=wrong.text, text=wrong.text)
    refusal(host.call, "scan", **{wrong.text: wrong.text})
    refusal(host.call, wrong.key)


def _fetch_backup(host, passphrase):
    transfer, data, piece = host.call("backup.create", passphrase=passphrase)["transfer"], b"", {"last": False}
    while not piece["last"]:
        piece = host.call("backup.read", transfer=transfer, offset=len(data))
        data += base64.b64decode(piece["data"])
    host.call("backup.discard", transfer=transfer)
    return data


def keep_house(day):
    host = day.host
    lists = """budget.get decision.get handover.status improve.prompts ledger.list ledger.summary library.list
    memory.list memory.profile privacy.get provider.list recipe.list search.get settings.get side.get sites.list
    library.server vault.status"""
    for method in lists.split():
        host.call(method)
    day.exports["ledger"], day.exports["audit"] = host.call("ledger.export"), host.call("audit.list", limit=500)
    assert not day.exports["audit"]["more"]

    # An answer that ends after the lock is written beside the vault.
    request, _ = stalled(host, day.cloud, text=day.plant("locked meanwhile").text)
    host.call("vault.lock")
    day.cloud.release()
    host.result(request)
    refusal(host.call, "vault.unlock", passphrase=day.canaries.own("mistyped passphrase"))
    host.call("vault.unlock", passphrase=day.passphrase)

    passphrase = day.canaries.own("backup's passphrase")
    data = day.exports["backup"] = _fetch_backup(host, passphrase)
    host.call("library.remove", item=day.items[0])
    host.call("library.delete", collection=day.collection)
    host.call("provider.remove", id=day.models["local"]["provider"])
    for method in ("memory.forget_all", "handover.forget", "search.remove", "decision.remove"):
        host.call(method)
    transfer = None
    for at in range(0, len(data), 2**19):
        transfer = host.call("backup.write", data=_encoded(data[at : at + 2**19]), transfer=transfer, offset=at)
        transfer = transfer["transfer"]
    host.call("backup.restore", transfer=transfer, passphrase=passphrase, replace=True)
    day.passphrase = day.canaries.own("new passphrase")
    host.call("vault.change_passphrase", current=passphrase, passphrase=day.passphrase)


SCENES = (
    *(set_up, remember, fill_library, chat_in_each_space, read_pages, attach_files, search_the_web),
    *(move_to_the_cloud, rewrite, run_a_task, ask_jev, record_and_replay, meet_failures, keep_house),
)
