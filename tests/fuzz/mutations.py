"""Changes to an input that keep its shape. Coverage cannot see into a regular expression or a JSON decoder."""

import json

_VALUES = [None, True, False, 0, 1, -1, 1.5, -0.5, 1e308, 2**63, 10**30, "", " ", "\ud83d", "\0", [], {}, [[]], [{}]]
_SWOLLEN_BYTES = 20_000


def with_words(data, words, random):
    start = random.randint(0, len(data))
    end = random.choice([start, start, start + random.randint(1, 8), len(data)])
    inserted = "".join(random.choices(words, k=random.choice([1, 1, 2, 3, 6, 12])))
    return data[: random.choice([start, start, start, 0])] + inserted.encode() + data[end:]


def with_other_json(data, words, random):
    """One line has a value replaced, removed, added or repeated. None if that line is no JSON object."""
    lines = data.split(b"\n")
    at = random.randrange(len(lines))
    try:
        places = list(_places(document := json.loads(lines[at])))
    except (ValueError, RecursionError):
        return None
    if not places:
        return None
    (holder, key), (other, other_key) = random.choices(places, k=2)
    word = "".join(random.choices(words, k=random.choice([1, 1, 2, 4])))
    value = random.choice([random.choice(_VALUES), word, json.loads(json.dumps(other[other_key]))])
    match random.randrange(6), holder:
        case 0, _:
            del holder[key]
        case 1, dict():
            holder[random.choice(words)] = value
        case 1 | 2, list():
            holder.insert(random.randint(0, len(holder)), holder[key])
        case 3, _ if isinstance(holder[key], str):
            holder[key] += word
        case _:
            holder[key] = value
    lines[at : at + random.choice([0, 1, 1, 1])] = [json.dumps(document, separators=",:").encode()]
    return b"\n".join(lines)


def _places(node):
    for key in node if isinstance(node, dict) else range(len(node)) if isinstance(node, list) else ():
        yield node, key
        yield from _places(node[key])


def swollen(data, random):
    """A short stretch is repeated thousands of times, which is what shows deep recursion and quadratic work."""
    start = random.randrange(len(data))
    unit = data[start : start + random.choice([1, 1, 2, 3, 5, 12, 40])]
    return data[:start] + unit * (_SWOLLEN_BYTES // len(unit)) + data[start:]


def shrunk(data, fails, tries=600):
    size = len(data) // 2
    while size and tries:
        start = 0
        while start < len(data) and (tries := tries - 1):
            if fails(shorter := data[:start] + data[start + size :]):
                data = shorter
            else:
                start += size
        size = size // 2 if size > 4 else size - 1
    return data
