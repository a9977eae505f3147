"""Values whose only cue is a label: cells under a column's header, JSON and XML fields, and `Label: value` forms."""

import re
from bisect import bisect
from collections.abc import Callable, Iterator

from native_host.detect.echoes import Echoes
from native_host.detect.folding import Folded, Pattern
from native_host.detect.recognisers.labels import ENDINGS, KIND_OF, LONGEST, WORDS, Label, fills, fits, label_of
from native_host.detect.recognisers.statements import inserts
from native_host.detect.spans import Kind, Span
from native_host.guards.provenance import Exposure

_READABLE: dict[Exposure, set[Label]] = {
    "public": {Label.PERSON, Label.NAME, Label.COMPANY, Label.AMOUNT, Label.TOTAL, Label.BALANCE, Label.BIRTH},
    "shop": {Label.AMOUNT, Label.TOTAL},
}
_ANY_LABEL = "|".join(WORDS.values()).replace("[ ", "[\0").replace(" ", "[ _-]?").replace("\0", " ").replace(r"\w*", "")
_AFTER_LABEL = rf"""([ _-]?({ENDINGS}|d[ue]l? \w+))?\.?( ?\([^()\n]*\))?["'*]* *"""
_IN_HEADER = Pattern(
    rf"(?m)({_ANY_LABEL}){_AFTER_LABEL}([,;]\S|[\t|]|; |  \w|, \w[\w ]*(,|\r?$))|([,;]\"?|[\t|] *"
    rf"|\w  +)({_ANY_LABEL}){_AFTER_LABEL}\r?$|^\"?({_ANY_LABEL})\"?\r?$"
)
_BARE_LABEL = re.compile(rf" *(?:{_ANY_LABEL}|e-?mail)(?: number)?\s*".encode())
_IN_FORM = Pattern(rf"""({_ANY_LABEL}){_AFTER_LABEL}([:>|\t=]|\r?\n| \w+="[^"<>]*">|:?</(t[dh]|dt)>)""")
_OPENS_A_LIST = Pattern(r"""[a-z]["']?: *(\[|\r?\n *- )""")
_LIST_KEY = re.compile(rb"""\b(\w+)["']?:\s*(?:\[|- )\Z""")
_ITEM = re.compile(rb""",?\s{0,40}(?:- )?["']([^"'\n]{1,200})["'](?!:)|(?:(?<=- )|\r?\n *- )([^\r\n:]{1,200}+)(?!:)""")

_CELLS = {
    separator: re.compile(rb'(?:" *((?:[^"]++|"")*+)" *(?=[%b\r\n]|\Z)|([^%b\n]*+))\r?(%b|\n|\Z)' % (mark, mark, mark))
    for separator, mark in ((b"\t", rb"\t"), (b"|", rb"\|"), (b";", b";"), (b",", b","))
}
# Columns lined up with spaces, as in plain-text mail and PDFs.
_ALIGNED = re.compile(rb'(?:"([^"\n]*+)"| *+((?:[^ \n]++| (?! ))*+))( *\r?\n|  +|\Z)')
_LONGEST_HEADER = 8000
_MOST_ODD_LINES = 3
_NO_HEADER = re.compile(rb"[={}<>@]|\w\(\w*\Z|\d{5}|: |\S+(?: \S+){7}")
_RULE = re.compile(rb"[\s|:+=,;-]*\n")
_ABOUT_THINGS = re.compile(rb"\b(?:sku|version|price|prix|preis|precio|default|qty|quantity|stock|size|population)\b")
_ABOUT_PEOPLE = re.compile(
    rb"mail|phone|\btel|birth|\bdob\b|\bage\b|salar|gehalt|iban|ssn|addres|adress|prenom|vorname|apellido|joined"
)
_HAS_DATA = re.compile(rb"(?=[^\n]*[A-Z\d])[^\n=(){}]*[^\n=(){},.:\s]\r?(?:\n|\Z)")
_BARE_NAME = (b"name", b"nom", b"nombre")
_NUMBERS = (b"nr", b"no", b"num", b"numero", b"number", b"n\x7f")
_PADDING = b" \t\r*`"

_KEY = re.compile(
    rb"""(?:^|(?<=[\n"'<>|,;{*(&?])|(?<=\. )|(?<=  )|(?<=SET )|(?<=WHERE )"""
    rb"""|(?<=AND ))[ \t*>-]*([A-Za-z][\w '.()/\x7f-]*?)"""
    rb"""(?: \w+="[^"]*"|:?</\w\w)?["'*]*[ \r]*\Z"""
)
_VALUE = re.compile(
    rb"""(?<=>)(?:\s*<(?:td|dd)\b[^<>]*>)?([^<\n]{1,200})</|(?<=[|\t])([^|\t\n]{1,200})\|? *(?=\n|\Z)"""
    rb"""|(?<==) ?(?:["']((?<=")[^"\n]{1,200}|[^'\n]{1,200})["']|(?<! )([\w+.-]{1,200})(?=&))|(?:(?<=\n)"""
    rb"""|(?<=:)\** *\r?\n)\n?([^\n:]{1,80})(?=\n|\Z)"""
    rb"""|(?<=:)\** *(?:"([^"\n]{1,200})"|'([^'\n]{1,200})'|\t?((?:[^\n|\t;,}"]"""
    rb"""|,(?=\d)|,(?= [\w ]++(?![":]))){1,200}))"""
)
_FORM_REACH = 1000
_TOWN_KEY = re.compile(WORDS[Label.TOWN].encode())
_TOWN_REACH = 200
_CELL, _BELOW, _INLINE = 2, 5, 8
_PLAINLY_A_FORM = (Label.PERSON, Label.BALANCE, Label.POSTCODE)
_NO_PHRASE = re.compile(rb"\d|\A\x7f")
_SENTENCE_END = re.compile(rb"(?<=\w{4})\. .*|\.\Z|(?<=\S)  .*|(?<=\S) \(.*")


def _row(view: Folded, position: int, cell: re.Pattern[bytes]) -> tuple[list[re.Match[bytes]], int]:
    cells = []
    for found in cell.finditer(view.cased, position):
        cells.append(found)
        if not found[3] or found[3].endswith(b"\n"):
            break
    return cells, cells[-1].end()


def _span(view: Folded, start: int, written: bytes, label: Label, test: Callable[[Label, bytes], bool]) -> Span | None:
    value = written.strip(_PADDING)
    if not test(label, value):
        return None
    start += written.index(value)
    return view.span(start, start + len(value), KIND_OF[label])


def _beside_a_postcode(header: list[bytes], columns: dict[int, Label]) -> dict[int, Label]:
    """Short headers that mean a street or its number only in a table of addresses."""
    if Label.POSTCODE not in columns.values():
        return {}
    names = [cell.lower().strip(b' ."\r') for cell in header]
    found = {index: Label.STREET for index, name in enumerate(names) if name == b"str"}
    streets = [index for index, label in (columns | found).items() if label is Label.STREET]
    return found | {index + 1: Label.HOUSE for index in streets if b"".join(names[index + 1 : index + 2]) in _NUMBERS}


def _columns(header: list[bytes]) -> dict[int, Label]:
    if 4 * sum(_NO_HEADER.search(cell) is not None for cell in header) >= len(header):
        return {}
    columns = {index: label for index, cell in enumerate(header) if (label := label_of(cell[: 2 * LONGEST]))}
    columns |= _beside_a_postcode(header, columns)
    whole = b" ".join(header).lower().replace(b"_", b" ")
    if not {Label.STREET, Label.POSTCODE} & set(columns.values()):
        columns = {index: label for index, label in columns.items() if label is not Label.TOWN}
    if _ABOUT_PEOPLE.search(whole):
        return {index: Label.PERSON if label is Label.NAME else label for index, label in columns.items()}
    if _ABOUT_THINGS.search(whole):
        return {index: label for index, label in columns.items() if header[index].strip().lower() not in _BARE_NAME}
    return columns


def _table(view: Folded, start: int, line: bytes, readable: set[Label], found: list[Span]) -> int:
    """Adds the cells of the table that this line heads, and returns where the table ends."""
    separator = max(_CELLS, key=line.count)
    cell = _CELLS[separator] if separator in line else _ALIGNED
    cells, position = _row(view, start, cell)
    header = [each[1] or each[2] or b"" for each in cells]
    columns = {index: label for index, label in _columns(header).items() if label not in readable}
    # A sentence or a line of code has commas too, so there every row must be as wide as the first.
    is_loose = separator == b"," and b", " in line
    if is_loose and not _HAS_DATA.match(view.cased, position):
        return position
    body = end = position
    first, odd_lines = int(line.lstrip().startswith(b"|")), 0
    lone_words: dict[int, list[Span]] = {}
    heading = view.cased[start:position]
    while columns and position < len(view.cased):
        # A printed table repeats its header on each page.
        if view.cased.startswith(heading, position):
            body = end = position = position + len(heading)
            continue
        if len(header) > 1 and (rule := _RULE.match(view.cased, position, position + _LONGEST_HEADER)):
            position = rule.end()
        cells, position = _row(view, position, cell)
        is_ragged = not (is_loose or odd_lines) and len(header) > 1 and len(cells) > len(header) // 2
        if len(cells) != len(header) and not (is_ragged and len(cells) > 1):
            # A subtotal or a note between the rows does not end a table.
            odd_lines += 1
            if is_loose or len(header) == 1 or end == body or odd_lines > _MOST_ODD_LINES:
                break
            continue
        # In a form the labels run down the first column, and a table may follow another without a gap.
        if _BARE_LABEL.fullmatch(view.lower, *cells[first].span(2)) and _is_new_header(cells, first):
            return cells[0].start()
        before = len(found)
        for index, label in columns.items():
            if index < len(cells):
                group = 2 if cells[index][1] is None else 1
                written, at = cells[index][group], cells[index].start(group)
                if written == header[index]:
                    continue
                if span := _span(view, at, written, label, fills):
                    found.append(span)
                    if label is Label.NAME:
                        # One full name shows that "Name" means people here, those with a first name alone too.
                        found += lone_words.pop(index, ())
                        columns[index] = Label.PERSON
                elif label is Label.NAME and (span := _span(view, at, written, Label.PERSON, fills)):
                    lone_words.setdefault(index, []).append(span)
        if len(found) == before and len(header) == 1:
            break
        end, odd_lines = position, 0
    return end


def _is_new_header(cells: list[re.Match[bytes]], first: int) -> bool:
    """A row such as "Customer,Ana Ruiz,12" only starts like one."""
    return len(cells) <= 2 + 2 * first or sum(label_of(cell[0][:LONGEST]) is not None for cell in cells) > 1


def _tables(view: Folded, readable: set[Label]) -> list[Span]:
    found: list[Span] = []
    position = 0
    while hit := _IN_HEADER.first(view.lower, position):
        start = view.lower.rfind(b"\n", 0, hit[0]) + 1
        if (position := view.lower.find(b"\n", hit[0]) + 1) == 0:
            break
        line = view.lower[start:position]
        # A lone word is a heading or a menu, unless it opens the file.
        if len(line) < _LONGEST_HEADER and (start == 0 or any(map(line.count, _CELLS)) or b"  " in line.strip()):
            position = max(position, _table(view, start, line, readable, found))
    return found


def _filled_in(view: Folded, end: int, readable: set[Label]) -> Span | None:
    value = _VALUE.match(view.cased, end)
    if not value or not (key := _KEY.search(view.cased, max(0, end - LONGEST), end - 1)):
        return None
    label = label_of(key[1])
    # Passwords in forms have a recogniser that knows code from prose.
    if label is None or label in readable or label is Label.SECRET:
        return None
    group = value.lastindex or 0
    written = value[group]
    is_below = group == _BELOW
    # With no colon, a lone word is as likely a menu's entry, and after = it is code's own word.
    if (is_below and view.lower[end - 1] == ord("\n") and label not in _PLAINLY_A_FORM) or (
        view.lower[end - 1] == ord("=") and label in (Label.NAME, Label.COMPANY, Label.TOTAL)
    ):
        return None
    if label is Label.NAME and key[1] in (b"Name", b"Nom", b"Nombre") and group == _INLINE:
        label = Label.PERSON
    is_bare = group in (_CELL, _BELOW, _INLINE)
    if is_bare:
        written = _SENTENCE_END.sub(b"", written.rstrip())
        is_next_label = group != _INLINE and _BARE_LABEL.fullmatch(written.lower().rstrip(b"*"))
        if is_next_label or (written.islower() and not _NO_PHRASE.search(written)):
            return None
    return _span(view, value.start(group), written, label, fits)


def _forms(view: Folded, readable: set[Label]) -> Iterator[Span]:
    values = Echoes(view.source, _FORM_REACH, lambda _, end: _filled_in(view, end, readable))
    towns, addresses = [], []
    for start, end in _IN_FORM.spans(view.lower):
        if not (span := values.verdict(view.origin(end), start, end)):
            continue
        if span.kind is Kind.ADDRESS and _TOWN_KEY.match(view.lower, start):
            towns.append(span)
            continue
        if span.kind is Kind.ADDRESS:
            addresses.append(span.start)
        yield span
    for town in towns:
        if bisect(addresses, town.start - _TOWN_REACH) < bisect(addresses, town.start + _TOWN_REACH):
            yield town


def _inserted(view: Folded, readable: set[Label]) -> Iterator[Span]:
    for header, values in inserts(view):
        columns = {index: label for index, label in _columns(header).items() if label not in readable}
        for index, start, written in values:
            if index in columns and (span := _span(view, start, written, columns[index], fills)):
                yield span


def _lists(view: Folded, readable: set[Label]) -> Iterator[Span]:
    """Several values under one key, in JSON or YAML."""
    for _, end in _OPENS_A_LIST.spans(view.lower):
        key = _LIST_KEY.search(view.cased, max(0, end - 2 * LONGEST), end)
        label = key and (label_of(key[1]) or label_of(key[1][:-1]) or label_of(key[1][:-2]))
        if label is None or label in readable or label in (Label.TOWN, Label.TOTAL, Label.SECRET):
            continue
        while item := _ITEM.match(view.cased, end):
            group, end = item.lastindex or 0, item.end()
            if span := _span(view, item.start(group), item[group], label, fits):
                yield span


def find(view: Folded, exposure: Exposure) -> Iterator[Span]:
    readable = _READABLE.get(exposure, set())
    yield from _tables(view, readable)
    yield from _forms(view, readable)
    yield from _lists(view, readable)
    yield from _inserted(view, readable)
