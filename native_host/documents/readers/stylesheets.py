"""What a page's own CSS says about whether an element shows. Only plain selectors and unconditional rules count."""

import re

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_BLOCK_EDGE = re.compile(r"([^{}]*)([{}]|\Z)")
_PLAIN_SELECTOR = re.compile(r"[a-z\d]*(?:[.#][\w-]+)?")
_NOTHING = re.compile(r"0*\.?0+[a-z%]*")
_TINY_FONT = re.compile(r"(?:[01](?:\.\d+)?|\.\d+)p[xt]|0*\.?0+[a-z%]*")
_FAR_AWAY = re.compile(r"-\d{4,}|-999")
_SPELLINGS = {"#fff": "white", "#ffffff": "white", "rgb(255,255,255)": "white", "#000": "black", "#000000": "black"}

Style = dict[str, str]


def declarations(css: str) -> Style:
    pairs = (each.partition(":") for each in _COMMENT.sub("", css).lower().replace("!important", "").split(";"))
    return {name.strip(): "".join(value.split()) for name, colon, value in pairs if colon}


def rules(css: str) -> dict[str, Style]:
    found: dict[str, Style] = {}
    opened: list[str] = []
    for text, edge in _BLOCK_EDGE.findall(_COMMENT.sub("", css)):
        if edge == "{":
            opened.append(text.rpartition(";")[2])
        elif opened:
            selectors = [each.strip() for each in opened.pop().split(",")]
            style = declarations(text)
            for selector in filter(_PLAIN_SELECTOR.fullmatch, selectors):
                if not opened:
                    found.setdefault(selector, {}).update(style)
                # A page that shows something on wide screens only hides it first.
                elif "min-width" in opened[0] and style.get("display", "none") != "none":
                    found.setdefault(selector, {})["display"] = style["display"]
    return found


def removes(style: Style) -> bool:
    """Hides the element with all that is in it."""
    is_flat = any(_NOTHING.fullmatch(style.get(side, "")) for side in ("height", "max-height", "width", "max-width"))
    return (
        style.get("display") == "none"
        or _NOTHING.fullmatch(style.get("opacity", "")) is not None
        or (is_flat and style.get("overflow") == "hidden")
        or any(_FAR_AWAY.match(style.get(shift, "")) for shift in ("left", "top", "text-indent", "margin-left"))
    )


def inherit(parent: Style, style: Style) -> Style:
    """What a child can set again: mail layouts give a cell no font size, and its text one."""
    own: Style = {name: style[name] for name in ("visibility", "font-size", "color") if name in style}
    if backdrop := style.get("background-image") or style.get("background-color") or style.get("background"):
        own["background"] = backdrop
    return parent | own


def blanks(inherited: Style) -> bool:
    ink, paper = (_SPELLINGS.get(value, value) for value in (inherited.get("color", ""), inherited["background"]))
    return (
        inherited.get("visibility") in ("hidden", "collapse")
        or _TINY_FONT.fullmatch(inherited.get("font-size", "")) is not None
        or ink == paper
    )
