"""What other programs make of Markdown that was copied or exported."""

import html
import re

from cmarkgfm import markdown_to_html_with_extensions
from markdown_it import MarkdownIt

_READER = MarkdownIt("commonmark").enable(["table", "strikethrough"])


def loaded_elsewhere(markdown):
    """The links other than e-mail addresses, the images and the HTML that GitHub's reader or ours finds in the text."""
    page = markdown_to_html_with_extensions(markdown, extensions=["table", "autolink", "strikethrough"])
    page += _READER.render(markdown)
    found = {html.unescape(href) for href in re.findall(r'<a href="([^"]*)"', page)}
    return {href for href in found if not re.fullmatch(r"mailto:[^?]*", href)} | set(re.findall("<img|<!--", page))
