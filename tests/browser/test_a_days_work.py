"""A new user's day in the real sidebar, in one profile and one vault, from the first run to a restored backup."""

import os
from pathlib import Path

import pytest

from native_host.harness.agent_model import AgentModel, use
from tests.support import real_models
from tests.support.agent import QUESTION, RUN
from tests.support.assist import Popover
from tests.support.browsers.page import until
from tests.support.browsers.rig import Browser
from tests.support.first_run import choose_passphrase
from tests.support.options import downloaded, pick_file
from tests.support.recipes import Recipes
from tests.support.screens import review
from tests.support.sidebar import LAST, PASSPHRASE, Sidebar
from tests.support.workday import CUSTOMERS, DAYS, PHONE, SENDER

pytestmark = [pytest.mark.slow, pytest.mark.timeout(900)]


class User(Recipes):
    """Finds controls by their messages, so that it works in either language."""

    def __init__(self, browser, language):
        self.day = DAYS[language]
        super().__init__(browser, granted=False)

    def reopen(self):
        self.panel = self.browser.open_panel()

    def word(self, key):
        return self.eval("chrome.i18n.getMessage(args[0])", key)

    def see(self, name):
        review(self.browser, self.panel, f"day-{name}")

    def snap(self, page, name):
        if shots := os.environ.get("SIDEKEEP_SHOTS"):
            page.screenshot(Path(shots, f"day-{name}-{self.browser.family}.png"))

    def visit(self, html, **where):
        return self.browser.open_tab(self.browser.sites.serve(html, **where))

    def answer(self, text=""):
        """A real model on a busy machine takes its time."""
        self.wait_for(f".chat:not(.busy) {LAST} .receipt", timeout=240)
        return super().answer(text)

    def new_chat(self):
        self.button(self.word("chat_new"))
        self.wait_for(".chat .start")

    def agree(self, name):
        self.wait_for(".question")
        self.see(name)
        self.click(".question .primary")


def first_run(user, url):
    user.wait_for(".welcome")
    user.see("welcome")
    user.click("button", user.word("setup_way_address"))
    user.type("[name=url]", url)
    user.press("Enter")
    user.wait_for(".setup-place")
    user.see("model")
    user.click(".welcome .primary")
    user.wait_for("dialog [name=again]")
    user.see("passphrase")
    choose_passphrase(user, PASSPHRASE)
    user.wait_for("#message")


def summarise(user):
    user.visit(user.day.article)
    user.wait_for(".quick")
    user.see("article")
    user.click(".quick button")
    summary = user.answer()
    user.receipt()
    user.see("summary")
    return summary


def answer_mail(user, model):
    day = user.day
    user.new_chat()
    tab = user.visit(day.mail, host="other.test", headers={"Set-Cookie": "session=1"})
    user.wait_for("#page-chip")
    user.attach_page()
    user.wait_for("#hiding")
    model.queue(day.mail_answer, day.reply)
    user.send(day.about_mail)
    user.agree("mail-consent")
    answer = user.answer()
    assert "Camille Marchand" in answer and PHONE in answer
    user.see("mail-answer")

    tab.type("#reply", day.draft)
    popover = Popover(user.browser, tab)
    popover.open()
    user.snap(tab, "assist")
    tab.press("Enter")
    popover.wait_for(day.reply)
    user.snap(tab, "assist-preview")
    popover.click(user.word("assist_accept"))
    tab.wait_until("document.querySelector('#reply').value === args[0]", day.reply)


def question_files(user, model):
    day = user.day
    user.new_chat()
    user.give("loft.pdf", day.contract)
    user.wait_for(".file[data-state=read]")
    user.see("pdf")
    model.queue(day.lease_answer, day.list_answer)
    user.ask(day.about_lease)
    user.click(".cited .citation")
    user.wait_for(".passage", day.lease[1])
    user.see("pdf-passage")
    user.press("Escape")

    user.new_chat()
    user.give("clients.csv", day.customers)
    user.wait_for(".file[data-state=read]")
    user.send(day.about_list)
    user.agree("list-consent")
    answer = user.answer()
    assert "Inès Belkacem" in answer and "4521" in "".join(filter(str.isdigit, answer))
    user.receipt()
    user.see("list-answer")


def compare(user, model):
    day = user.day
    other = user.browser.sites.serve(day.shop("Quayside", ("W30", 389), ("W40", 655)), "third.test", "/winches")
    user.visit(day.shop("Chandlers", ("W30", 420), ("W40", 610)), headers={"Set-Cookie": "basket=1"})

    def script():
        assert "W40" in (yield use("read", what="text")).page
        yield use("navigate", url=other)
        assert "Quayside" in (yield use("read", what="text")).page
        rows = [["W30", "420", "389"], ["W40", "610", "655"]]
        yield use("extract", columns=[day.product, "Chandlers", "Quayside"], rows=rows)
        yield use("done", answer=day.comparison)

    model.play(script)
    user.click("[role=tab]", "Agent")
    user.wait_for("#start-page")
    user.see("agent")
    user.browser.grant_run_access()
    user.say(day.comparing.format(other))
    user.wait_for(f"{QUESTION} .primary:enabled")
    user.see("agent-question")
    ended = user.finish("once")
    assert ended.ending == "done" and "655" in ended.result
    user.see("agent-done")
    model.play(None)


def record_and_replay(user):
    day, sites = user.day, user.browser.sites
    sites.serve(day.parcels, path="/parcels")
    tab = user.visit(day.tracking, path="/track")
    user.button(user.word("recipe_recipes"))
    user.click("#record")
    user.follow(tab, day.form[0])
    tab.type("[name=order]", "4471")
    tab.click("button")
    user.follow(tab, "Transit")
    user.click(".recording button", user.word("recipe_extract"))
    user.wait_until("parseInt(document.querySelector('.recorded-count').innerText) >= 3")
    user.see("recording")
    user.click(".recording .primary")
    user.wait_for(".recipe-editor")
    user.see("recipe-draft")
    user.save(day.recipe)
    user.click(".recipe-rows li button")
    user.replace("[data-parameter]", "5208")
    user.see("recipe-form")
    user.click(".recipe-form .primary")
    user.wait_gone(".recipe-form")
    ended = user.finish("once")
    assert ended.ending == "done" and "Rennes" in ended.result
    assert "site.test/parcels?order=5208" in sites.requests
    user.wait_for(f"{RUN} .extracted")
    user.see("replayed")
    user.click("[role=tab]", user.word("panel_tab_chat"))


def tell(user):
    user.new_chat()
    user.ask(user.day.fact)
    user.wait_for(f"{LAST} .saved")
    user.see("told")


def come_back(user):
    user.browser.restart()
    user.reopen()
    user.wait_for("input[type=password]")
    user.see("locked")
    Sidebar.unlock(user)


def is_remembered(user):
    user.ask(user.day.about_fact)
    return user.day.fact.split(maxsplit=2)[2].rstrip(".") in user.receipt()


def back_up_and_restore(user):
    browser = user.browser
    options = browser.open_options("vault")
    options.click("[name=backup]")
    options.wait_for("dialog [name=again]")
    user.snap(options, "backup")
    choose_passphrase(options, "heron quilt maple dune")
    backup = downloaded(browser, "*.backup")
    browser.reset()
    user.reopen()
    user.wait_for(".welcome")
    options = browser.open_options("vault")
    options.click("[name=restore]")
    pick_file(options, backup)
    options.type("dialog [name='backup passphrase']", "heron quilt maple dune")
    user.snap(options, "restore")
    options.press("Enter")
    options.wait_gone("dialog")
    user.snap(options, "restored")
    user.wait_for("#message")


@pytest.mark.parametrize(("family", "language"), [("chromium", "fr"), ("firefox", "en")])
def test_a_day_with_a_cloud_model(family, language, tmp_path):
    with AgentModel() as model, Browser(family, tmp_path, language=language) as browser:
        model.answer = "OK."
        user = User(browser, language)
        first_run(user, model.url)
        model.queue(user.day.summary)
        assert user.day.summary.rpartition("- ")[2] in summarise(user)
        answer_mail(user, model)
        question_files(user, model)
        compare(user, model)
        record_and_replay(user)
        tell(user)
        come_back(user)
        assert is_remembered(user)
        user.see("remembered")
        back_up_and_restore(user)
        assert is_remembered(user)
        user.button(user.word("history_title"))
        until(lambda: len(user.texts(".history-entry")) == 7, "the day's chats")
        user.see("history")
        assert [each["recipe"]["name"] for each in browser.call("recipe.list")["recipes"]] == [user.day.recipe]
        private = [SENDER, PHONE, *(value for row in CUSTOMERS for value in row[:2])]
        assert [value for value in private if value in model.saw()] == []


def test_the_chat_of_a_day_with_a_real_model(tmp_path):
    with real_models.llama_cpp(context=2048) as server, Browser("chromium", tmp_path, language="en") as browser:
        user = User(browser, "en")
        user.see = lambda name: user.snap(user.panel, f"real-{name}")
        first_run(user, server.url)
        assert summarise(user).strip()
        user.new_chat()
        user.give("loft.pdf", user.day.contract)
        assert user.ask(user.day.about_lease).strip()
        user.see("pdf")
        tell(user)
        come_back(user)
        assert is_remembered(user)
        user.see("remembered")
