"""A model-written order form full of look-alikes, and seeded redesigns of it.

The page itself notes each control that is used, under a key that no attribute of the control gives away.
"""

import json
import random
import string
from dataclasses import dataclass, field

CHANGES = ("ids", "classes", "order", "wrappers", "placeholders", "aria-labels", "wording", "swapped ids", "additions")
COUNTRIES = ("Choose", "France", "Ireland", "Norway")
REWORDINGS = {
    "Contact": ["Contact details", "Your contact"],
    "Billing address": ["Billing details", "Your billing address", "Billing"],
    "Shipping address": ["Shipping details", "Your shipping address", "Shipping"],
    "Extras": ["Optional extras"],
    "Email": ["Email address", "E-mail", "Your email", "Email *"],
    "Email for the invoice": ["Invoice email", "Email for invoices"],
    "Phone": ["Phone number", "Phone (optional)"],
    "Full name": ["Full name *", "Your full name", "Name", "Full Name:"],
    "Street": ["Street address", "Street and number"],
    "City": ["Town or city", "City *"],
    "Postcode": ["Post code", "Postcode *", "Postcode / ZIP", "Postal code"],
    "Country": ["Country or region", "Country *", "Country:"],
    "Gift wrap": ["Add gift wrap", "Gift wrapping", "Gift-wrap"],
    "Gift receipt": ["Add a gift receipt", "Include gift receipt"],
    "Add one": ["Add one more", "Add One", "+ Add one"],
    "Details": ["More details", "Show details"],
}
_WITNESS = """<script>
const [keys, controls, seen] = [%s, [...document.querySelectorAll("input, select, button")], []];
for (const type of ["click", "input", "change"]) addEventListener(type, ({target}) => {
  if (!controls.includes(target)) return;
  const value = target.type === "checkbox" ? target.checked : target.value;
  seen.push([keys[controls.indexOf(target)], value]);
  document.documentElement.dataset.seen = JSON.stringify(seen);
}, true);
addEventListener("submit", (event) => event.preventDefault());
</script>"""


@dataclass
class Control:
    key: str
    label: str
    kind: str = "text"
    id: str = ""
    named_by: str = "label"

    def __post_init__(self):
        self.id = self.name = self.key


@dataclass
class Group:
    title: str
    controls: list[Control]


def _address(which):
    fields = [
        Control(f"{which}-{label.split()[-1].lower()}", label) for label in ("Full name", "Street", "City", "Postcode")
    ]
    return Group(f"{which.title()} address", [*fields, Control(f"{which}-country", "Country", "select")])


def _product(title):
    key = title.lower().replace(" ", "-")
    return Group(title, [Control(f"{key}-add", "Add one", "button"), Control(f"{key}-details", "Details", "button")])


def _sections():
    contact = [Control("email", "Email", "email"), Control("invoice-email", "Email for the invoice", "email")]
    extras = [Control("wrap", "Gift wrap", "checkbox"), Control("receipt", "Gift receipt", "checkbox")]
    contact.append(Control("phone", "Phone", "tel"))
    return [Group("Contact", contact), _address("billing"), _address("shipping"), Group("Extras", extras)]


@dataclass
class OrderForm:
    sections: list[Group] = field(default_factory=_sections)
    rows: list[Group] = field(default_factory=lambda: [*map(_product, ("Steel kettle", "Glass kettle", "Teapot"))])
    classes: dict[str, str] = field(default_factory=lambda: {part: part for part in ("field", "control", "group")})
    section_tags: tuple[str, str] = ("fieldset", "legend")
    row_tags: tuple[str, str, str] = ("table", "tr", "td")
    depth: int = 1
    label_around: bool = False
    basket_first: bool = True

    def __post_init__(self):
        for number, row in enumerate(self.rows, 1):
            for control in row.controls:
                control.id = control.name = f"row-{number}-{control.key.rpartition('-')[2]}"

    @property
    def controls(self):
        """In the order of the page."""
        groups = self.rows + self.sections if self.basket_first else self.sections + self.rows
        return [control for group in groups for control in group.controls]

    def html(self):
        outer, line, cell = self.row_tags
        rows = "".join(
            f"<{line}><{cell}>{row.title}</{cell}><{cell}>In stock</{cell}>"
            f"<{cell}>{' '.join(map(self._control, row.controls))}</{cell}></{line}>"
            for row in self.rows
        )
        basket = f"<h2>Your basket</h2><{outer}>{rows}</{outer}>"
        box, title = self.section_tags
        sections = "".join(
            f'<{box} class="{self.classes["group"]}"><{title}>{group.title}</{title}>'
            f"{''.join(map(self._control, group.controls))}</{box}>"
            for group in self.sections
        )
        body = basket + sections if self.basket_first else sections + basket
        keys = json.dumps([control.key for control in self.controls] + ["submit"])
        form = f'<form method="post">{body}<button>Continue</button></form>'
        return f"<!doctype html><title>Kitchen shop</title><main><h1>Your order</h1>{form}</main>{_WITNESS % keys}"

    def _control(self, control):
        marks = f'id="{control.id}" class="{self.classes["control"]}"'
        if control.kind == "button":
            return f'<button type="button" {marks}>{control.label}</button>'
        marks += f' name="{control.name}"'
        if control.named_by != "label":
            marks += f' {control.named_by}="{control.label}"'
        if control.kind == "select":
            markup = f"<select {marks}>{''.join(f'<option>{each}</option>' for each in COUNTRIES)}</select>"
        else:
            markup = f'<input type="{control.kind}" {marks}>'
        if control.named_by == "label" and self.label_around:
            markup = f"<label><span>{control.label}</span> {markup}</label>"
        elif control.named_by == "label":
            markup = f'<label for="{control.id}">{control.label}</label> {markup}'
        return f'<div class="{self.classes["field"]}">' * self.depth + markup + "</div>" * self.depth

    def change(self, what, chance):
        def token():
            return "".join(chance.choices(string.ascii_lowercase, k=6))

        if what == "ids":
            for control in self.controls:
                control.id, control.name = f"{token()}-{chance.randrange(99)}", token()
        elif what == "classes":
            self.classes = {part: f"css-{token()} {token()}" for part in self.classes}
        elif what == "order":
            self.basket_first = chance.random() < 0.5
            for members in (self.sections, self.rows, *(group.controls for group in self.sections + self.rows)):
                chance.shuffle(members)
        elif what == "wrappers":
            self.section_tags = chance.choice([("section", "h2"), ("div", "h3"), ("fieldset", "legend")])
            self.row_tags = chance.choice([("ul", "li", "span"), ("div", "div", "div"), ("table", "tr", "td")])
            self.depth, self.label_around = chance.randint(2, 4), chance.random() < 0.5
        elif what in ("placeholders", "aria-labels"):
            for control in self.controls:
                if control.kind not in ("checkbox", "button"):
                    control.named_by = "aria-label" if control.kind == "select" else what.removesuffix("s")
        elif what == "wording":
            new = {old: chance.choice(options) for old, options in REWORDINGS.items() if chance.random() < 0.5}
            for group in self.sections:
                group.title = new.get(group.title, group.title)
            for control in self.controls:
                control.label = new.get(control.label, control.label)
        elif what == "swapped ids":
            self._swap_ids(chance)
        else:
            self.rows.insert(chance.randrange(3), _product(chance.choice(["Glass teapot", "Glass kettle lid"])))
            added = Control("added", chance.choice(["Company name", "Second email", "Country code"]))
            chance.choice(self.sections).controls.insert(0, added)

    def _swap_ids(self, chance):
        by_key = {control.key: control for control in self.controls}
        other_row = chance.choice(["steel-kettle", "teapot"])
        pairs = [(key, key.replace("billing", "shipping")) for key in by_key if key.startswith("billing")]
        pairs += [("email", "invoice-email"), ("wrap", "receipt"), ("glass-kettle-add", f"{other_row}-add")]
        for one, other in ((by_key[first], by_key[second]) for first, second in pairs):
            one.id, one.name, other.id, other.name = other.id, other.name, one.id, one.name


def redesign(seed):
    """The changes made, and the page. Each change comes twice alone; later seeds mix two to five."""
    chance, form = random.Random(seed), OrderForm()
    alone = seed < 2 * len(CHANGES)
    changes = [CHANGES[seed // 2]] if alone else chance.sample(CHANGES, chance.randint(2, 5))
    for what in changes:
        form.change(what, chance)
    return changes, form.html()
