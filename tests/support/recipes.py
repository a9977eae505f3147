"""Recipes in the Agent tab as a user drives them, and a five-page booking to record."""

from tests.support.agent import MODES, Agent

PASSWORD_PAGE = """<h1>Sign in</h1><form method="post" action="/seats">
<label>Password <input type="password" name="password"></label>
<label>One-time code <input name="code" autocomplete="one-time-code"></label><button>Sign in</button></form>"""
BOOKING = {
    "/start": '<h1>Ferries</h1><a href="/help">Help</a> <a href="/route">Plan a trip</a>',
    "/route": """<h1>Route</h1><form action="/sign-in" role="search">
        <label>Harbour <input type="search" name="harbour"></label><button>Search</button></form>""",
    "/sign-in": PASSWORD_PAGE,
    "/seats": '<h1>Seats</h1><p>Twelve seats are left.</p><a href="/passenger">Passenger details</a>',
    "/passenger": """<h1>Passenger</h1><form method="post" action="/booked">
        <label>Traveller <input name="traveller"></label>
        <label><input type="checkbox" name="bicycle"> Bicycle</label><button>Reserve</button></form>""",
    "/booked": "<h1>Reserved</h1>",
}


def serve_booking(sites):
    """Returns the first page's address."""
    return next(iter([sites.serve(f"<title>Ferries</title>{html}", path=path) for path, html in BOOKING.items()]))


def sign_in(tab, password, code):
    tab.wait_for("h1", "Sign in")
    tab.type("[name=password]", password)
    tab.type("[name=code]", code)
    tab.click("button")
    tab.wait_for("h1", "Seats")


class Recipes(Agent):
    def open_list(self):
        if not self.texts("#record"):
            self.button("Recipes")
        self.wait_for("#record")

    def record(self):
        self.open_list()
        self.click("#record")
        self.wait_for(".recording h2", "Recording")

    def follow(self, tab, heading):
        """Waits for a page, and for the recorder to be in it: a test is quicker than any person."""
        tab.wait_for("h1", heading)
        self.wait_until(
            """(await chrome.scripting.executeScript({target: {tabId: args[0]},
            func: () => !!globalThis.recorder?.ending}))[0].result""",
            tab.id,
        )

    def replace(self, selector, text):
        self.click(selector)
        self.press("Control+a", "Backspace")
        self.type(selector, text)

    def save(self, name):
        """Saves the draft on screen."""
        self.replace(".recipe-editor [name=recipe-name]", name)
        self.click(".recipe-editor button.primary")
        self.wait_for(".listed-name", name)

    def pick(self, name):
        self.open_list()
        self.button(f"Run {name}")

    def replay(self, mode="ask", **values):
        """Fills in the form before a replay, and starts it."""
        self.wait_for(".recipe-form")
        for name, value in values.items():
            self.replace(f'[data-parameter="{name}"]', value)
        self.run(
            """const select = document.querySelector(".recipe-form select");
            select.value = [...select.options].find(({text}) => text === args[0]).value;""",
            MODES[mode],
        )
        self.click(".recipe-form button", "Run")
        self.wait_gone(".recipe-form")

    def until_handed_over(self):
        """Allows whatever is asked on the way, and returns what the user is to do."""
        while (stop := self.wait()) == "question":
            self.choose("task")
        assert stop == "handed_over", self.text(".agent")
        return self.text(".agent .held p")

    def stored(self):
        """All that the extension has in the browser's storage, as text."""
        return self.eval(
            """JSON.stringify([await chrome.storage.local.get(null), await chrome.storage.session.get(null),
            {...localStorage}, {...sessionStorage}, await indexedDB.databases()])"""
        )
