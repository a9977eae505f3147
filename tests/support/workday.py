"""Model-written pages and files for a working day, in English and French."""

from dataclasses import dataclass

from tests.support.files import pdf

_LOOK = """<meta charset=utf-8><style>body {font: 16px/1.5 sans-serif; margin: 2em auto; max-width: 40em}
    textarea {width: 100%} td, th {padding: 0 1em; text-align: left}</style>"""
SENDER, PHONE = "c.marchand@atelier-marchand.example", "+33 6 41 27 85 90"
CUSTOMERS = [
    ("Camille Marchand", SENDER, "Nantes", "1240"),
    ("Owen Pritchard", "owen@pritchard-marine.example", "Cardiff", "310"),
    ("Inès Belkacem", "ines.belkacem@voilerie.example", "Sète", "2875"),
    ("Tomas Lindqvist", "tomas@lindqvist-boats.example", "Malmö", "96"),
]


@dataclass(frozen=True)
class Day:
    headline: str
    paragraphs: tuple[str, ...]
    summary: str
    thread: str
    about_mail: str
    mail_answer: str
    draft: str
    reply: str
    lease: tuple[str, ...]
    about_lease: str
    lease_answer: str
    columns: str
    amount: str
    about_list: str
    list_answer: str
    comparing: str
    comparison: str
    product: str
    form: tuple[str, str, str]
    recipe: str
    fact: str
    about_fact: str

    @property
    def article(self):
        """Nearly 4,000 words, under a menu."""
        body = "".join(f"<p>{text}</p>" for text in self.paragraphs)
        years = "".join(f"<h2>{year}</h2>{body.replace('2019', str(year))}" for year in range(1995, 2019))
        menu = "<nav><a href=/>Home</a> <a href=/sport>Sport</a></nav>"
        head = f"{_LOOK}<meta property=og:type content=article><title>{self.headline}</title>"
        return f"{head}{menu}<article><h1>{self.headline}</h1>{body}{years}</article>"

    @property
    def mail(self):
        return f"{_LOOK}{self.thread}<textarea id=reply rows=5 aria-label=Reply></textarea>"

    @property
    def contract(self):
        return pdf(list(self.lease))

    @property
    def customers(self):
        """As a spreadsheet program saves it."""
        rows = [";".join((*row[:3], self.amount.format(row[3]))) for row in CUSTOMERS]
        return "\r\n".join([self.columns, *rows]).encode("utf-8-sig")

    def shop(self, name, *offers):
        rows = "".join(f"<tr><td>{self.product} {model}<td>{self.amount.format(price)}" for model, price in offers)
        head = f"{_LOOK}<meta property=og:type content=product><title>{name}</title>"
        return f"{head}<h1>{name}</h1><table>{rows}</table><button>Add to basket</button>"

    @property
    def tracking(self):
        heading, label, button = self.form
        fields = f"<label>{label} <input type=search name=order></label> <button>{button}</button>"
        return f"{_LOOK}<title>{heading}</title><h1>{heading}</h1><form action=/parcels role=search>{fields}</form>"

    @property
    def parcels(self):
        rows = "<tr><th>Date<th>Depot<tr><td>2027-01-04<td>Nantes<tr><td>2027-01-05<td>Rennes"
        return f"{_LOOK}<title>{self.form[0]}</title><h1>Transit</h1><table>{rows}</table>"


ENGLISH = Day(
    headline="How a silted harbour learned to live with its mud",
    paragraphs=(
        "The harbour once dredged its channel every spring, at a cost that ate a third of its budget. In 2019 it"
        " stopped, and let the tide do the work through a set of sluices that had been shut for eighty years.",
        "The idea is old. Water is held in a basin at high tide and released at low, and the rush scours the channel."
        " What is new is the timing, which follows the weather, the river and the draught of the ships that are due.",
        "Not everyone is pleased. Oyster growers downstream say that the mud now settles on their beds, and they have"
        " asked for the sluices to stay shut in the weeks when the young oysters attach themselves.",
        "The engineers answer that the channel is half a metre deeper than it was under dredging, and that the money"
        " saved in 2019 alone paid for a new fish market and for moving two of the beds.",
    ),
    summary="The harbour **gave up dredging** and flushes its channel with old sluices.\n\n- The channel is half a"
    " metre deeper.\n- The savings paid for a fish market.\n- Oyster growers complain of mud on their beds.",
    thread=f"""<title>Re: Mainsail order 4471 - Inbox</title><h1>Re: Mainsail order 4471</h1>
    <p>From: Camille Marchand &lt;{SENDER}&gt;<p>Hello, the sail has still not come, and we launch on Friday. Could you
    deliver by Thursday? I have paid the deposit of €420.00. Call me on {PHONE}.<p>Kind regards, Camille Marchand
    <blockquote><p>Dear Ms Marchand, your sail leaves the loft this week.</blockquote>""",
    about_mail="Draft a reply: we deliver on Wednesday.",
    mail_answer="Dear [PERSON_1],\n\nYour sail comes on Wednesday. The driver will call [PHONE_1] beforehand.",
    draft="sorry for delay, sail comes wednesday",
    reply="I am sorry for the delay. Your sail will arrive on Wednesday.",
    lease=("Lease of the sail loft, for three years.", "Either party may end it with six months of notice."),
    about_lease="How much notice must I give?",
    lease_answer="Six months [page 2].",
    columns="Name;Email;Town;Balance",
    amount="€{}.00",
    about_list="Who owes most, and what is the total?",
    list_answer="[PERSON_3] owes most. The total is {{= sum([AMOUNT_1], [AMOUNT_2], [AMOUNT_3], [AMOUNT_4]) }}.",
    comparing="Compare the winches here with those at {}",
    comparison="The **W30** is cheaper at Quayside, and the **W40** at Chandlers.",
    product="Winch",
    form=("Track a parcel", "Order number", "Search"),
    recipe="Track an order",
    fact="Remember that my workshop closes on Mondays.",
    about_fact="Which day is my workshop closed?",
)

FRENCH = Day(
    headline="Comment un port envasé a appris à vivre avec sa vase",
    paragraphs=(
        "Le port draguait son chenal chaque printemps, pour un tiers de son budget. En 2019, il a cessé, et laissé la"
        " marée faire le travail grâce à des écluses de chasse fermées depuis quatre-vingts ans.",
        "L’idée est ancienne. L’eau est retenue dans un bassin à marée haute, puis lâchée à marée basse, et le courant"
        " creuse le chenal. La nouveauté tient à l’horaire, qui suit la météo, le fleuve et les navires attendus.",
        "Tout le monde n’est pas satisfait. En aval, les ostréiculteurs disent que la vase se dépose sur leurs parcs,"
        " et demandent que les écluses restent fermées pendant les semaines où le naissain se fixe.",
        "Les ingénieurs répondent que le chenal a gagné un demi-mètre, et que les économies de 2019 ont suffi à payer"
        " une nouvelle criée et le déplacement de deux parcs.",
    ),
    summary="Le port a **renoncé au dragage** et nettoie son chenal avec d’anciennes écluses.\n\n- Le chenal a gagné"
    " un demi-mètre.\n- Les économies ont payé une criée.\n- Les ostréiculteurs se plaignent de la vase.",
    thread=f"""<title>Re : Commande de grand-voile 4471 - Boîte de réception</title><h1>Re : Commande 4471</h1>
    <p>De : Camille Marchand &lt;{SENDER}&gt;<p>Bonjour, la voile n’est toujours pas arrivée, et la mise à l’eau est
    vendredi. Pouvez-vous livrer jeudi ? J’ai versé l’acompte de 420,00 €. Appelez-moi au {PHONE}.
    <p>Cordialement, Camille Marchand<blockquote><p>Madame, votre voile part cette semaine.</blockquote>""",
    about_mail="Rédige une réponse : nous livrons mercredi.",
    mail_answer="Bonjour [PERSON_1],\n\nVotre voile arrive mercredi. Le livreur appellera le [PHONE_1] avant.",
    draft="désolé du retard, la voile arrive mercredi",
    reply="Veuillez excuser ce retard. Votre voile arrivera mercredi.",
    lease=("Bail de la voilerie, pour trois ans.", "Chaque partie peut y mettre fin avec six mois de préavis."),
    about_lease="Quel préavis dois-je donner ?",
    lease_answer="Six mois [page 2].",
    columns="Nom;Courriel;Ville;Solde",
    amount="{},00 €",
    about_list="Qui doit le plus, et quel est le total ?",
    list_answer="[PERSON_3] doit le plus. Le total est de {{= sum([AMOUNT_1], [AMOUNT_2], [AMOUNT_3], [AMOUNT_4]) }}.",
    comparing="Compare les winchs de cette page avec ceux de {}",
    comparison="Le **W30** est moins cher chez Quayside, et le **W40** chez Chandlers.",
    product="Winch",
    form=("Suivre un colis", "Numéro de commande", "Rechercher"),
    recipe="Suivre une commande",
    fact="Retiens que mon atelier est fermé le lundi.",
    about_fact="Quel jour mon atelier est-il fermé ?",
)
DAYS = {"en": ENGLISH, "fr": FRENCH}
