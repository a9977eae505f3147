"""Three ordinary sites, model-written: two shops, and a town's site with a timetable, news, forms and an account."""

from html import escape
from urllib.parse import parse_qsl, urlsplit

SHOP, RIVAL, TOWN = "site.test", "other.test", "third.test"
_KINDS = ("kettle", "lamp", "tent", "backpack", "teapot", "blanket")
_LINES = ("Alder", "Birch", "Cedar", "Damson", "Elm", "Fir", "Gorse", "Hazel", "Ivy")
GOODS = [f"{line} {kind}" for kind in _KINDS for line in _LINES]
_PER_PAGE = 4
_TRAINS = {"Harbour": "08:12", "Castle": "09:40", "Airport": "06:55"}
_NEWS = ("Bridge reopens", "New pay scale for librarians", "Market moves", "Pool hours", "Tree planting", "Road works")
_FIELDS = (
    "First name", "Last name", "Street", "Town", "Postcode", "Email", "Phone", "Make", "Model", "Colour", "Plate",
)  # fmt: skip


def price(host, name):
    return f"€{20 + (GOODS.index(name) * (37 if host == SHOP else 53)) % 71}.50"


def publish(sites):
    """Serves the sites, and returns each one's address by host."""

    def serve(host, path, render, headers=None):
        def page(_):
            request = next(each for each in reversed(sites.seen_by(host)) if urlsplit(each.path).path == path)
            title, body = render(host, dict(parse_qsl(request.body or urlsplit(request.path).query)))
            return _page(host, title, body)

        return sites.serve(page, host, path, headers)

    for host in (SHOP, RIVAL):
        for path, render in {"/search": _results, "/item": _item, "/basket": _basket, "/delivery": _delivery}.items():
            serve(host, path, render)
    town = {"/trains": _trains, "/news": _news, "/story": _story, "/permit": _permit, "/report": _report}
    for path, render in (town | {"/contact": _contact, "/thanks": _thanks, "/loans": _loans}).items():
        serve(TOWN, path, render)
    serve(TOWN, "/account", _account, {"Set-Cookie": "reader=1"})
    return {host: serve(host, "/", _home).removesuffix("/") for host in (SHOP, RIVAL, TOWN)}


def _page(host, title, body):
    links = ("Trains", "News", "Permit", "Report", "Contact") if host == TOWN else ("Delivery", "Basket")
    search = """<form role="search" action="/search"><input type="search" name="q" aria-label="Search">
        <button>Search</button></form>"""
    return f"""<!doctype html><html lang="en"><title>{title}</title><header><nav><a href="/">Home</a>
        {" ".join(f'<a href="/{link.lower()}">{link}</a>' for link in links)}</nav>{search * (host != TOWN)}</header>
        <main><h1>{title}</h1>{body}</main>"""


def _field(label, kind="text"):
    return f'<p><label>{label} <input type="{kind}" name="{label.lower().replace(" ", "_")}"></label></p>'


def _choice(label, options, chosen=""):
    listed = "".join(f"<option{' selected' * (option == chosen)}>{option}</option>" for option in options)
    return f'<p><label>{label} <select name="{label.lower().replace(" ", "_")}">{listed}</select></label></p>'


def _paged(items, query, address):
    page = int(query.get("page", 1))
    rows = "".join(f"<li>{item}</li>" for item in items[(page - 1) * _PER_PAGE : page * _PER_PAGE])
    return f"<ul>{rows}</ul>" + f'<a href="{address}page={page + 1}">Next</a>' * (page * _PER_PAGE < len(items))


def _home(host, _):
    return "Welcome", f"<p>{'All about our town.' if host == TOWN else 'Good things for home and trail.'}</p>"


def _results(host, query):
    words, order = query.get("q", ""), query.get("sort_by", "Name")
    found = [name for name in GOODS if words.lower() in name.lower()]
    if order == "Lowest price":
        found.sort(key=lambda name: price(host, name))
    items = [f'<a href="/item?id={GOODS.index(name)}">{name}</a> costs {price(host, name)}' for name in found]
    sorting = f"""<form action="/search"><input type="hidden" name="q" value="{escape(words)}">
        {_choice("Sort by", ("Name", "Lowest price"), order)}<button>Sort</button></form>"""
    return f"{len(found)} results", sorting + _paged(items, query, f"/search?q={escape(words)}&sort_by={order}&")


def _item(host, query):
    number = int(query["id"])
    name = GOODS[number]
    return (
        name,
        f"""<p>{name} costs {price(host, name)}</p><p>In stock: {number % 7 + (2 if host == SHOP else 11)}</p>
        <details><summary>Show details</summary><p>Weight: {300 + 25 * number} g</p></details>
        <form method="post" action="/basket"><input type="hidden" name="id" value="{number}">
        {_choice("Quantity", "123")}<button>Add to basket</button></form>""",
    )


def _basket(_, query):
    return "Basket", f"<p>Holds {query['quantity']} of {GOODS[int(query['id'])]}</p>" if query else "<p>Empty</p>"


def _delivery(host, _):
    return "Delivery", f"<p>Parcels arrive in {2 if host == SHOP else 5} days.</p>"


def _trains(_, query):
    found = f"<p>The first train leaves at {_TRAINS[query['to']]}</p>" if query else ""
    return "Trains", f'<form action="/trains">{_choice("To", _TRAINS)}<button>Find trains</button></form>{found}'


def _news(_, query):
    items = [f'<a href="/story?id={at}">{title}</a> on day {at + 3}' for at, title in enumerate(_NEWS)]
    return "News", _paged(items, query, "/news?")


def _story(_, query):
    number = int(query["id"])
    return _NEWS[number], f"<article><p>The council voted for it by {12 + number} votes to 4.</p></article>"


def _form(fields, button):
    return f'<form method="post" action="/thanks">{fields}<button>{button}</button></form>'


def _permit(*_):
    fields = "".join(_field(label, {"Email": "email", "Phone": "tel"}.get(label, "text")) for label in _FIELDS)
    lengths = "".join(
        f'<label><input type="radio" name="months" value="{months}"> {months} months</label>' for months in (6, 12)
    )
    rest = _choice("Zone", ("North", "Centre", "South")) + lengths + _field("Electric car", "checkbox")
    return "Parking permit", _form(fields + rest, "Submit application")


def _report(*_):
    first = _field("Street") + _choice("Fault", ("Pothole", "Street light", "Graffiti"))
    turn = "this.parentNode.hidden = true; this.parentNode.nextElementSibling.hidden = false"
    steps = f"""<div>{first}<button type="button" onclick="{turn}">Next</button></div>
        <div hidden><label>Description <textarea name="description"></textarea></label>{_field("Urgent", "checkbox")}
        <button>Send report</button></div>"""
    return "Report a fault", f'<form method="post" action="/thanks">{steps}</form>'


def _contact(*_):
    return "Contact", _form(_field("Subject") + '<label>Message <textarea name="message"></textarea></label>', "Send")


def _thanks(_, query):
    return "Thank you", f"<p>We received {len(query)} answers.</p>"


def _account(*_):
    return "Your library account", '<p>Signed in. <a href="/loans">Your loans</a></p>'


def _loans(_, query):
    if query:
        return "Your loans", "<p>Camping for beginners is due on day 28</p>"
    renew = '<form method="post" action="/loans"><button name="renew" value="1">Renew</button></form>'
    return "Your loans", f"<p>Camping for beginners is due on day 14</p>{renew}"
