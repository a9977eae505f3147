"""Facts that matter to a request although they share no subject with it, such as a diet to a recipe.

The embedding model sees little of these links. The lists are model-written.
"""

from collections.abc import Iterable

from native_host.retrieval.keywords import terms

_CONCERNS = {
    # Eating
    """recipe dinner lunch breakfast brunch meal snack dessert cook bake restaurant menu dish eat food groceries
    recette dîner déjeuner repas manger cuisiner rezept abendessen frühstück kochen backen essen
    receta cena desayuno comida cocinar restaurante""": """
    vegetarian vegan pescatarian allergic allergy intolerant gluten lactose coeliac celiac diabetic halal kosher keto
    végétarien végétarienne allergique diabétique vegetarier vegetarierin vegetarisch allergisch diabetiker
    vegetariano vegetariana vegano vegana alérgico alérgica celíaco celíaca diabético diabética""",
    # Drinking
    "wine beer cocktail vin bière wein bier vino cerveza": """
    alcohol sober teetotal pregnant alcool enceinte alkohol schwanger embarazada""",
    # Exercise
    "workout exercise gym hike jog marathon yoga fitness entraînement randonnée wanderung ejercicio": """
    knee injury injured surgery asthma arthritis pregnant wheelchair genou blessure asthme knie verletzung
    rodilla lesión asma""",
    # Medicine
    """medicine medication drug dose pill painkiller ibuprofen aspirin paracetamol antibiotic supplement symptom vaccine
    médicament medikament medicamento""": """
    pregnant breastfeeding allergic allergy diabetic asthma epilepsy diagnosed prescribed warfarin insulin kidney
    enceinte allergique schwanger allergisch embarazada alérgico alérgica""",
    # Travel
    "trip travel flight hotel holiday vacation itinerary outing voyage vacances reise urlaub viaje vacaciones": """
    wheelchair flying seasick toddler kids children fauteuil enfants rollstuhl flugangst kinder hijos""",
    "visa immigration passport visum visado": "citizen citizenship nationality passport nationalité ciudadano",
    # Where one is
    "weather nearby forecast commute météo wetter clima": "live moved habite wohne vivo",
    # Home
    "houseplant bouquet toxic poisonous": "cat kitten dog puppy toddler baby chien katze hund gato perro",
    # Work and computers
    "cv career interview salary lebenslauf bewerbung currículum": """
    work job profession employer travaille arbeite trabajo""",
    "install uninstall terminal shortcut installer installieren instalar": """
    linux ubuntu debian fedora macos macbook mac""",
    "function script code refactor": "python javascript typescript java rust kotlin golang",
    "buy purchase acheter kaufen comprar": "budget afford presupuesto",
}
_STEMS = [(frozenset(terms(request)), terms(facts)) for request, facts in _CONCERNS.items()]


def implied(words: Iterable[str]) -> list[str]:
    """The terms of the facts that bear on a request with these terms."""
    asked = set(words)
    return list(dict.fromkeys(fact for request, facts in _STEMS if not asked.isdisjoint(request) for fact in facts))
