import pytest
from hypothesis import given
from hypothesis import strategies as st

from native_host.assistant.recipes.matching import match
from native_host.assistant.recipes.scrubbing import Entered
from native_host.protocol.methods.browser import OutlineEntry
from native_host.protocol.recipes import Cue, RecipeStep

DEEDS = {"textbox": "fill", "checkbox": "check", "radio": "check", "button": "click"}


def control(name, role="textbox", **more):
    cues = [Cue("role", name, role), *(Cue(by, text) for by, text in more.items())]
    return OutlineEntry(f"{name}{more}", role, name, cues=cues)


def found(recorded, *page):
    matched = match(RecipeStep(DEEDS[recorded.role], cues=recorded.cues), page)
    return matched and matched.entry


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (control("Email", label="Email"), control("Your e-mail address *", placeholder="Your e-mail address *")),
        (control("Surname", selector="#a"), control("LAST NAME:", selector="#b")),
        (control("Add", "button", question="Kettle In stock"), control("Add", "button", question="KettleIn stock")),
        (control("Postcode"), control("Postcode / ZIP")),
        (control("Prénom"), control("prenom")),
        (control("住所"), control("住所 *")),
        (control("Town", placeholder="Leeds"), control("Leeds", placeholder="Leeds")),
        (control("", question="Town"), control("Town", question="Your address")),
        (control("Message", selector="#m"), control("Message text", selector="#m")),
        (control("Next >", "button", question="Address"), control("Next →", "button")),
        (control("+ Add", "button", question="Tea", selector="#add"), control("Add", "button", selector="#add")),
        (control("Next", "button"), control("Continue to delivery", "link")),
        (control("Town", question="Billing address"), control("Town", question="Your billing details")),
    ],
)
def test_a_redesigned_control_is_found(old, new):
    assert found(old, control("Notes"), new, control("Help", "button")) == new


@pytest.mark.parametrize(
    ("old", "other"),
    [
        (control("Email", selector="#a"), control("Confirm email", selector="#a")),
        (control("Name"), control("Company name")),
        (control("Line 1", selector="#a"), control("Line 2", selector="#a")),
        (control("Start", placeholder="dd/mm"), control("End", placeholder="dd/mm")),
        (control("Delete", "button", selector="#a"), control("Delete all", "button", selector="#a")),
        (control("Add", "button", question="Kettle"), control("Add", "button", question="Kettle lid")),
        (control("Yes", "radio", question="Do you smoke?"), control("Yes", "radio", question="Do you drive?")),
        (control("Contact me", "checkbox", selector="#a"), control("Do not contact me", "checkbox", selector="#a")),
        (control("Plan A", "radio"), control("Plan", "radio")),
        (control("Tea or coffee", "radio"), control("Tea or juice", "radio")),
        (control("+1", "button"), control("-1", "button")),
        (control("C++", "checkbox"), control("C#", "checkbox")),
        (control("", "button", selector="p > :nth-of-type(2)"), control("", "button", selector="p > :nth-of-type(2)")),
        (control("Town"), control("Town", "button")),
        (control("Add", "button", question="Jam", selector="#r0"), control("Add", "button", selector="#r0")),
        (control("Yes", "radio", question="Do you smoke?"), control("Yes", "radio")),
        (control("Archive this message", "button"), control("Archive messages", "button")),
        (control("Quantity -", "button"), control("Quantity +", "button")),
        (control("« Page", "button"), control("Page »", "button")),
        (control("Your reference"), control("Our reference")),
        (control("パス", "button"), control("バス", "button")),
        (control("काम", "button"), control("कीम", "button")),
    ],
)
def test_another_control_is_not_taken_for_it(old, other):
    assert found(old, other) is None


def test_a_selector_is_enough_for_a_step_that_has_no_other_cue():
    page = [control("Go", "button", selector="#go"), control("Stop", "button", selector="#stop")]
    assert match(RecipeStep("click", cues=[Cue("selector", "#go")]), page).entry == page[0]


ROWS = [control("Add", "button", question=row, selector=f"#row-{at}") for at, row in enumerate(("Tea", "Jam", "Oil"))]


@given(st.permutations(ROWS))
def test_the_row_decides_in_any_order_whoever_has_the_old_id(page):
    recorded = control("Add", "button", question="Jam", selector="#row-0")
    assert found(recorded, *page) == ROWS[1]
    assert found(recorded, *(each for each in page if each != ROWS[1])) is None


def test_a_step_that_lost_a_cue_to_a_value_takes_no_stranger():
    assert found(control("Add", "button", selector="#row-0"), *ROWS) is None
    nameless = RecipeStep("click", cues=[Cue("question", "Results"), Cue("selector", "li:nth-of-type(2) > a")])
    assert match(nameless, [control("", "button", question="Results")]) is None
    twins = [control("Name", selector=f"#name{at}") for at in (1, 2)]
    assert found(twins[1], *twins) == twins[1]


def test_a_cue_that_holds_a_value_is_dropped_however_it_is_spelt():
    cues = [
        Cue("role", "Step 12"),
        Cue("label", "Seat 2"),
        Cue("selector", "#to_new-york"),
        Cue("question", "NEW YORK"),
    ]
    assert Entered(["New York", "2", ""], wary=True).cues(cues) == cues[:1]
    assert Entered(["Nëw York", "2", ""]).cues(cues) == cues[:2]
