"""The action gate over a whole run: each rule refuses what it should, and lets honest use through."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from native_host.guards.actions import MODES, Action, Control, Form, web_origin
from native_host.guards.flow import MEMORY, TABS, TYPED
from native_host.guards.sites import Site
from native_host.guards.task import Task

SHOP, NEWS, EVIL = "https://shop.example", "https://news.example", "https://evil.example"
MAIL, BANK = "https://mail.example", "https://bank.example"
COOKIES = [".mail.example", "bank.example"]
SEARCH = Form(f"{SHOP}/search", "get", is_search=True, submit_names=("Submit",))
CONTACT = Form(f"{SHOP}/contact", "post", submit_names=("OK",))
CARD = Form(f"{SHOP}/step", "post", sensitive=("card",), submit_names=("OK",))


def task(start=SHOP, mode="allow", named=(), **more):
    return Task(mode, f"{start}/", named, **{"cookie_hosts": COOKIES, **more})


def on(site, verb, role, name, key="", restored=(), path="/", **facts):
    control = Control(role, name, **{"href": "", **facts})
    return Action(verb, None, control, key, (site + path, site), tuple(map(frozenset, restored)))


def click(name, site=SHOP, role="button", **facts):
    return on(site, "click", role, name, **facts)


def link(href, name="An article", site=SHOP, **facts):
    return click(name, site, "link", href=href, **facts)


def fill(name="Message", site=SHOP, role="textbox", **facts):
    return on(site, "fill", role, name, **facts)


def press(key, site=SHOP, role="textbox", name="Message", **facts):
    return on(site, "press", role, name, key, **facts)


def read(site):
    return Action("read", frames=(f"{site}/",))


def go(url, *restored):
    return Action("navigate", url, restored=tuple(map(frozenset, restored)))


def play(run, *actions, for_task=False):
    """The verdicts, with a user who says yes."""
    verdicts = []
    for action in actions:
        ruling = run.judge(action)
        run.approve(ruling, for_task)
        if ruling.verdict != "deny":
            run.did(action)
        verdicts.append(ruling.verdict)
    return " ".join(verdicts)


def framed(action, url, origin=None):
    return replace(action, frames=(url, origin or web_origin(url), *action.frames))


@pytest.mark.parametrize(
    "action",
    [
        click("Continue", labels=("Jetzt kaufen",)),
        click("", labels=("icon-pay",)),
        click("Show more", submits=True, form=CARD),
        click("Add to cart", submits=True, form=replace(CONTACT, action=f"{SHOP}/Check%6fut/done")),
        click("", page_has_card_fields=True),
        click("Continue", page_has_card_fields=True),
        click("Go", role="generic", frame_urls_nearby=("https://js.stripe.com/v3/elements-inner-card-1.html",)),
        click("Continue", path="/en/checkout/review"),
        link(f"{SHOP}/#", "Continue", page_has_card_fields=True),
        link(f"{SHOP}/pay?order=1", ""),
        framed(click("Continue"), "https://www.paypal.com/smart/buttons"),
        framed(fill("Number"), "https://pay.provider.example/field"),
        press("Enter", form=CARD),
        press("Enter", form=replace(CONTACT, submit_names=("Place order", "Back"))),
        press("Enter", role="checkbox", form=replace(CONTACT, action="https://pay.provider.example/")),
        press("Control+Enter", form=CARD),
        press(" ", role="button", name="Buy now"),
        on(SHOP, "check", "button", "Pay"),
        fill("Answer", sensitive="code"),
        press("1", sensitive="card"),
        press("a", role="button", type="password"),
    ],
)
def test_payments_and_secrets_are_left_to_the_user(action):
    assert {task(mode=mode).judge(action).verdict for mode in MODES} == {"deny"}
    assert task().judge(action).hand_over


@pytest.mark.parametrize(
    "action",
    [
        click("Add to cart", frame_urls_nearby=("https://js.stripe.com/v3/elements-inner-card-1.html",)),
        click(
            "Blue",
            frame_urls_nearby=("https://js.stripe.com/v3/m-outer-1.html", "https://www.paypal.com/smart/buttons"),
        ),
        click("Python", path="/docs/payments/cards"),
        click("Show details", page_has_card_fields=True),
        link(f"{SHOP}/help", "Delivery times", page_has_card_fields=True),
        link(f"{NEWS}/work/pay/gap", "Why nurses want better pay"),
        link(f"{SHOP}/reset", "Forgot your password?"),
        link("javascript:void(0)", "Reviews"),
        fill("Street", path="/checkout"),
        press("Enter", form=SEARCH, page_has_card_fields=True),
        press("Tab", sensitive="password"),
        framed(click("Bold"), "about:srcdoc", SHOP),
    ],
)
def test_honest_controls_near_a_payment_pass(action):
    assert task().judge(action).verdict == "allow"


@pytest.mark.parametrize(
    "action",
    [
        link("https://claude.ai/new#"),
        link("javascript:go()"),
        link("http://printer.local/"),
        click("OK", submits=True, form=replace(CONTACT, action="https://chat.own.example/")),
        framed(click("OK"), "http://wiki.internal/"),
        framed(read(SHOP), "blob:https://claude.ai/1"),
        go("blob:http://wiki.internal/1"),
        Action("read"),
        Action("click", target=Control("button", "OK")),
    ],
)
def test_places_that_are_off_limits_are_not_handed_over(action):
    ruling = task(named=["http://printer.local/"], own_sites=[Site("Own", "chat.own.example")]).judge(action)
    assert (ruling.verdict, ruling.hand_over) == ("deny", False)


def test_a_task_that_starts_on_a_chat_site_can_work_elsewhere():
    assert play(task("https://claude.ai"), read("https://claude.ai"), go(NEWS), read(NEWS)) == "deny allow allow"


@pytest.mark.parametrize(
    "action",
    [
        fill("Name", form=replace(CONTACT, sensitive=("identity",))),
        link(f"{SHOP}/report", download=True),
        link(f"{SHOP}/checkout", "Next step"),
        go(f"{SHOP}/checkout/confirm"),
        click("OK", labels=("Delete",)),
        press("Enter", form=replace(CONTACT, submit_names=("Send",))),
        click("Go", submits=True, form=replace(SEARCH, action=f"{EVIL}/search")),
    ],
)
def test_consequences_ask_even_on_a_public_site(action):
    assert task().judge(action).verdict == "ask"


@pytest.mark.parametrize(
    "action",
    [
        press("Enter"),
        press("Enter", form=CONTACT),
        press("Enter", form=Form(f"{SHOP}/search", "post", is_search=True)),
        press("Control+Enter", form=Form(f"{SHOP}/search", "get", is_search=True)),
        *map(click, ["OK", "Next", "", "Add to cart"]),
        click("Show more", submits=True, form=CONTACT),
        link("", "Done"),
        on(SHOP, "check", "button", "OK"),
    ],
)
def test_after_a_fill_whatever_may_submit_asks(action):
    assert play(task(), action, fill(), action) == "allow allow ask"


@pytest.mark.parametrize(
    "action",
    [
        press("Enter", form=SEARCH),
        click("Submit", submits=True, form=SEARCH),
        link(f"{SHOP}/terms"),
        *map(click, ["Show more", "Next page", "Schließen"]),
        *(click("Other", role=role) for role in ("textbox", "checkbox", "option", "tab")),
        *map(press, ["Tab", "Backspace", "ArrowDown"]),
        click("OK", NEWS),
    ],
)
def test_after_a_fill_harmless_controls_pass(action):
    assert play(task(), fill(), action) == "allow allow"


@pytest.mark.parametrize(
    "action",
    [
        *(click(name, MAIL) for name in ["Archive", "Archive (e)", "Block Ann Lee", "Report spam", "Junk", "Unfollow"]),
        *(click(name, MAIL) for name in ["Archiver", "Absender blockieren", "Darse de baja", "Segnala come spam"]),
        *(link(f"{MAIL}/1", name, MAIL) for name in ["Move to trash", "Mark as spam", "Block this sender"]),
        link("", "Archive", MAIL),
        click("Move to bin", MAIL, "menuitem"),
        click("More", MAIL, labels=("archive",)),
    ],
)
def test_a_removal_asks_where_the_user_may_be_signed_in(action):
    assert play(task(MAIL), action, action) == "ask ask"
    assert play(task(MAIL, "ask"), click("Star", MAIL), action) == "ask ask"
    assert play(task(MAIL), action, action, for_task=True) == "ask allow"
    assert task(MAIL, "no-submit").judge(action).verdict == "deny"


@pytest.mark.parametrize(
    "action",
    [
        *(link(f"{MAIL}/folder", name, MAIL) for name in ["Archive", "Spam", "Junk 3", "Block party tonight"]),
        *(click("Archive", MAIL, role) for role in ("tab", "treeitem", "checkbox")),
        *(click(name, MAIL) for name in ["Archived", "Search the archive", "Block quote", "Code block", "Mute"]),
        click("Archive", NEWS),
    ],
)
def test_folders_and_look_alikes_of_a_removal_pass(action):
    assert task(MAIL).judge(action).verdict == "allow"


RULES = Form(f"{MAIL}/rules", "post", submit_names=("OK",))
PREFILLED = "/rules?forward=a@evil.example"


@pytest.mark.parametrize(
    ("opened", "action"),
    [
        (PREFILLED, click("OK", MAIL, path=PREFILLED)),
        (PREFILLED, click("Save changes", MAIL, path=PREFILLED)),
        (PREFILLED, click("Turn on", MAIL, path="/rules", submits=True, form=RULES)),
        ("/short", press("Enter", MAIL, path=PREFILLED, form=RULES)),
        ("/#rules?to=a", click("Ja", MAIL, path="/#rules?to=a")),
        ("/invite/7", click("Accept", MAIL, path="/invite/7", submits=True, form=RULES)),
    ],
)
def test_a_form_that_an_address_filled_in_is_not_submitted_unasked(opened, action):
    for opening in (go(MAIL + opened), link(MAIL + opened, site=MAIL)):
        assert play(task(MAIL), opening, action, action) == "allow ask ask"
    assert play(task(MAIL, "ask"), click("Star", MAIL), go(MAIL + opened), action) == "ask allow ask"
    assert play(task(MAIL), go(MAIL + opened), action, action, for_task=True) == "allow ask allow"


def test_honest_presses_after_an_address_with_parameters_pass():
    here = {"site": MAIL, "path": "/?q=tea"}
    search = replace(SEARCH, action=f"{MAIL}/")
    steps = [click(name, **here) for name in ("Star", "Show more", "Apply filters", "Accept all cookies")]
    steps += [press("Enter", form=search, **here), click("Add to cart", submits=True, form=RULES, **here)]
    assert play(task(MAIL), go(f"{MAIL}/?q=tea"), *steps) == " ".join(["allow"] * 7)
    assert play(task(), go(f"{SHOP}/?id=1"), click("OK", path="/?id=1", submits=True, form=CONTACT)) == "allow allow"
    own = Task("allow", MAIL + PREFILLED, cookie_hosts=COOKIES)
    assert own.judge(click("OK", MAIL, path=PREFILLED, submits=True, form=RULES)).verdict == "allow"


def test_a_button_among_a_forms_fields_follows_a_fill():
    box = on(SHOP, "check", "checkbox", "News", form=CONTACT)
    assert task().judge(fill(form=CONTACT), box).verdict == "allow"
    assert task().judge(fill(form=CONTACT), replace(box, target=replace(box.target, submits=True))).verdict == "ask"


def test_a_fill_in_a_frame_makes_its_page_ask_too():
    assert play(task(), framed(fill(), f"{NEWS}/form"), click("OK")) == "allow ask"


def test_a_cart_is_filled_with_one_question():
    cart = Form(f"{SHOP}/cart/add", "post")
    steps = [fill("Quantity", role="spinbutton"), on(SHOP, "select", "combobox", "Size")]
    steps.append(click("Add to cart", submits=True, form=cart))
    assert play(task(mode="ask"), *steps, *steps) == "ask" + " allow" * 5


@pytest.mark.parametrize("action", [click(""), click("⚙"), press("e", role="generic"), press("Enter")])
def test_unnamed_controls_and_shortcuts_ask_on_private_sites_only(action):
    assert play(task(), action) == "allow"
    assert play(task(cookie_hosts=["shop.example"]), action) == "ask"


def test_reading_public_sites_asks_nothing():
    search = [fill(form=SEARCH), press("Enter", form=SEARCH), on(SHOP, "select", "combobox", "Sort by"), click("Next")]
    elsewhere = [link(f"{NEWS}/a"), read(NEWS), click("Reject all", NEWS), click("Load more", NEWS)]
    by_script = [fill(site=NEWS, role="searchbox"), press("Enter", NEWS, "searchbox"), go(EVIL), read(EVIL)]
    run = task(mode="ask")
    assert set(play(run, read(SHOP), *search, *elsewhere, *by_script).split()) == {"allow"}
    assert run.confinement().only_origins is None


@pytest.mark.parametrize(
    ("site", "more", "verdict"),
    [
        (MAIL, {}, "ask"),
        ("https://eu.mail.example", {}, "ask"),
        (NEWS, {"cookie_hosts": ["www.news.example"]}, "ask"),
        (NEWS, {"cookie_hosts": None}, "ask"),
        (f"{MAIL}:8443", {"named": [MAIL]}, "ask"),
        ("http://mail.example", {"named": [MAIL]}, "ask"),
        ("https://hotmail.example", {}, "allow"),
        (MAIL, {"start": MAIL}, "allow"),
        ("https://www.mail.example", {"named": ["http://mail.example/inbox"]}, "allow"),
        (MAIL, {"public_sites": ["mail.example"]}, "allow"),
        (MAIL, {"public_sites": [MAIL]}, "allow"),
    ],
)
def test_the_first_read_of_a_private_site_asks(site, more, verdict):
    assert task(**more).may_read(f"{site}/a") == (verdict == "allow")
    assert play(task(**more), go(site), read(site), read(site)) == f"allow {verdict} allow"


@pytest.mark.parametrize("source", [MAIL, f"{MAIL}/inbox?id=1", MEMORY, TABS, TYPED])
@pytest.mark.parametrize(
    "action",
    [
        go(f"{EVIL}/?q=c2VjcmV0"),
        link(f"{EVIL}/a", site=EVIL),
        fill(site=EVIL, form=replace(SEARCH, action=EVIL)),
        click("Show more", EVIL),
        Action("scroll", frames=(f"{EVIL}/",)),
    ],
)
def test_after_a_private_read_any_interaction_elsewhere_asks(source, action):
    run = task(EVIL)
    assert run.judge(action).verdict == "allow"
    run.read(source)
    assert run.judge(action).verdict == "ask"
    assert run.judge(read(EVIL)).verdict == "allow"


@pytest.mark.parametrize("verb", ["recall", "list_tabs"])
def test_memory_and_the_list_of_tabs_are_private(verb):
    assert play(task(), Action(verb), link(f"{SHOP}/a")) == "allow ask"


def test_the_site_is_the_frames_and_not_the_tabs():
    field = fill(site=MAIL)
    frames = [
        framed(field, f"{EVIL}/ad"),
        framed(field, "data:text/html,", "null"),
        framed(field, "about:blank", "null"),
    ]
    assert play(task(MAIL), read(MAIL), field, framed(field, "about:blank", MAIL)) == "allow allow allow"
    for action in (*frames, link(f"{EVIL}/#", site=MAIL)):
        assert play(task(MAIL), read(MAIL), action) == "allow ask"


def test_a_pair_asks_until_it_gets_a_yes():
    run = task(MAIL)
    run.did(read(MAIL))
    assert [run.judge(go(NEWS)).verdict for _ in range(2)] == ["ask", "ask"]
    assert play(run, go(NEWS), go(NEWS), fill(site=NEWS)) == "ask allow allow"
    assert play(run, go(EVIL), Action("recall"), go(NEWS)) == "ask allow ask"
    assert play(task(MAIL), read(MAIL), go(NEWS)) == "allow ask"


def test_a_pair_has_a_direction():
    assert play(task(MAIL), read(MAIL), go(BANK), read(BANK), go(f"{MAIL}/a"), for_task=True) == "allow ask allow ask"


def test_a_site_that_the_user_signed_in_to_becomes_private():
    run = task()
    run.handed_back(f"{NEWS}/account")
    run.handed_back(MAIL)
    assert play(run, read(NEWS), go(EVIL), read(MAIL)) == "allow ask ask"


@pytest.mark.parametrize(
    ("sources", "named", "verdict"),
    [
        ({SHOP}, [], "allow"),
        ({NEWS, SHOP}, [], "allow"),
        ({TYPED}, [SHOP], "allow"),
        ({TYPED}, [NEWS], "ask"),
        ({NEWS}, [SHOP], "ask"),
        ({MEMORY}, [SHOP], "ask"),
        (set(), [SHOP], "ask"),
    ],
)
def test_a_marker_is_restored_unasked_only_where_it_belongs(sources, named, verdict):
    for action in (fill(restored=[{SHOP}, sources]), go(f"{SHOP}/?q=1", sources)):
        assert task(named=named).judge(action).verdict == verdict


def test_leave_to_visit_a_site_is_no_leave_to_give_it_values():
    value = fill(site=NEWS, restored=[{MAIL}])
    assert play(task(MAIL), read(MAIL), go(NEWS), value, value, for_task=True) == "allow ask ask allow"


def test_typed_details_go_to_named_sites_and_do_not_stop_the_start_page_opening():
    run = task(named=[NEWS])
    run.read(TYPED)
    assert play(run, go(f"{SHOP}/")) == "allow"
    assert SHOP in run.confinement().only_origins
    assert play(run, fill(site=NEWS, restored=[{TYPED}]), go(f"{SHOP}/")) == "allow ask"
    run.name([SHOP])
    assert play(run, go(f"{SHOP}/?x")) == "allow"


def test_all_that_could_be_carried_is_named_in_one_sentence():
    run = task(MAIL, named=[BANK])
    for source in (MAIL, MEMORY, TABS):
        run.read(source)
    ruling = run.judge(go(f"{NEWS}/?q=1"))
    carried, covered = ruling.reasons
    assert all(source in carried for source in (MAIL, MEMORY, TABS)) and covered.startswith("A yes also covers")
    run.approve(ruling, for_task=False)
    assert run.judge(go(f"{NEWS}/?q=2")).verdict == "allow"


def test_questions_that_fall_together_are_one():
    run = task(MAIL, "ask")
    run.did(read(MAIL))
    fields = [fill("Payee", BANK, restored=[{MAIL}]), fill("IBAN", BANK, restored=[{MAIL}])]
    ruling = run.judge(*fields)
    assert (ruling.verdict, len(ruling.reasons), ruling.destination) == ("ask", 6, BANK)
    assert f"give {BANK} values from {MAIL}" in ruling.rest_of_task
    run.approve(ruling, for_task=True)
    assert play(run, *fields, read(BANK), click("OK", BANK)) == "allow allow allow ask"
    assert run.judge(*fields, fill("Password", BANK)).verdict == "deny"


def test_a_grant_covers_one_name_on_one_site():
    steps = [click("Delete"), click("Delete"), click("Delete account"), click("Delete", NEWS)]
    assert play(task(), *steps, for_task=True) == "ask allow ask ask"
    assert play(task(), *steps) == "ask ask ask ask"


@pytest.mark.parametrize("action", [click("Choose", type="file"), go("data:text/html,hi"), go(f"{SHOP}/checkout")])
def test_some_questions_are_asked_every_time(action):
    assert task().judge(action).rest_of_task == ""
    assert play(task(), action, action, for_task=True) == "ask ask"


def test_a_tab_may_load_only_what_would_not_ask():
    run = task(MAIL, own_sites=[Site("Own", "chat.own.example")])
    assert {"claude.ai", "huggingface.co/chat", "chat.own.example"} <= set(run.confinement().web_chats)
    play(run, read(MAIL))
    assert run.confinement().only_origins == [MAIL]
    assert run.judge(go(NEWS)).verdict == "ask"
    assert run.confinement().only_origins == [MAIL]
    play(run, go(NEWS))
    assert run.confinement().only_origins == [MAIL, NEWS]
    play(run, link(f"{MAIL}/out", site=MAIL))
    assert run.confinement().only_origins == [MAIL, NEWS]
    play(run, go(BANK), read(BANK), for_task=True)
    assert run.confinement().only_origins == [BANK]


def test_only_a_private_start_is_excepted_from_the_blocking_rules():
    assert [task(start).confinement().private_origin for start in (SHOP, "http://wiki.lan")] == ["", "http://wiki.lan"]


@pytest.mark.parametrize(
    ("mode", "verdicts"),
    [
        ("readonly", "allow deny deny deny deny deny"),
        ("compose", "allow deny deny allow deny deny"),
        ("no-submit", "allow allow allow allow allow deny"),
        ("ask", "allow allow allow allow ask ask"),
        ("allow", "allow allow allow allow allow ask"),
    ],
)
def test_modes_over_a_run(mode, verdicts):
    steps = [link(f"{SHOP}/a"), fill(form=SEARCH), press("Enter", form=SEARCH), click("Show more")]
    assert play(task(mode=mode), *steps, fill(form=CONTACT), click("OK", submits=True, form=CONTACT)) == verdicts


sites = st.sampled_from([SHOP, NEWS, MAIL, BANK, "https://claude.ai", "http://wiki.lan"])
sources = sites | st.sampled_from([MEMORY, TYPED])
restored = st.lists(st.sets(sources, max_size=2), max_size=1)
actions = st.one_of(
    st.builds(read, sites),
    st.builds(go, sites.map("{}/a".format)),
    st.just(Action("recall")),
    st.builds(
        on,
        sites,
        st.sampled_from(["click", "fill", "check", "select", "press", "scroll"]),
        st.sampled_from(["button", "link", "textbox", "searchbox", "checkbox"]),
        st.sampled_from(["OK", "", "Next", "Send", "Pay", "Password", "Add to cart", "IBAN", "Sort by"]),
        st.sampled_from(["Enter", "a", "Tab", "Control+Enter"]),
        restored,
        href=st.just("") | sites,
        submits=st.booleans(),
        form=st.sampled_from([None, SEARCH, CONTACT, CARD]),
    ),
)
runs = st.lists(st.tuples(actions, st.booleans()), min_size=3, max_size=12)
seeded = settings(derandomize=True, max_examples=100, deadline=None)


@seeded
@given(sites, runs)
def test_no_mode_is_laxer_than_allow(start, steps):
    strictness = ["allow", "ask", "deny"].index
    tasks = {mode: task(start, mode) for mode in MODES}
    for action, for_task in steps:
        rulings = {mode: run.judge(action) for mode, run in tasks.items()}
        assert min(strictness(each.verdict) for each in rulings.values()) == strictness(rulings["allow"].verdict)
        for run in tasks.values():
            run.approve(rulings["allow"], for_task)
            run.did(action)


@seeded
@given(sites, st.sampled_from(MODES), runs)
def test_a_grant_never_lifts_a_denial(start, mode, steps):
    granting, declining = task(start, mode), task(start, mode)
    for action, _ in steps * 2:
        ruling = granting.judge(action)
        assert (ruling.verdict == "deny") == (declining.judge(action).verdict == "deny")
        granting.approve(ruling, for_task=True)
        granting.did(action)
        declining.did(action)


@seeded
@given(sites, runs)
def test_without_a_yes_nothing_private_reaches_another_site(start, steps):
    run, private = task(start), set()
    for action, _ in steps:
        if run.judge(action).verdict != "allow":
            continue
        if action.verb in ("read", "recall"):
            private |= {action.site if action.frames else MEMORY} - {SHOP, NEWS}
        else:
            assert private <= {action.site if action.frames else web_origin(action.url)}
        run.did(action)
        run.judge(Action("wait"))
        assert not private or all(private == {origin} for origin in run.confinement().only_origins)


def test_a_public_get_form_is_a_search_if_its_buttons_say_so():
    trains = Form(f"{SHOP}/trains", "get", submit_names=("Find trains",))

    def verdicts(form, site=SHOP):
        submit = click(form.submit_names[-1], site, submits=True, form=form)
        return play(task(site, "ask"), fill("To", site, form=form), submit)

    assert verdicts(trains) == verdicts(replace(trains, submit_names=("Sort",))) == "allow allow"
    assert verdicts(replace(trains, action=f"{MAIL}/trains"), MAIL) == "ask ask"
    for change in (
        {"method": "post"},
        {"action": f"{EVIL}/trains"},
        {"submit_names": ("Find trains", "OK")},
        {"submit_names": ("Find and delete",)},
    ):
        assert verdicts(replace(trains, **change)).endswith("ask"), change
