"""The one spelling in which page and category titles are stored and looked up."""

import re
import unicodedata
from urllib.parse import unquote

_URL = re.compile(
    r"^<?(?:https?:)?//[^/]+/(?:wiki/|resource/|page/|w/index\.php\?(?:.*&)?title=(?P<query>))"
    r"(?P<title>(?(query)[^&#>]*|[^#>]*?))(?:(?(query)&|\?\w+=)[^#>]*)?(?:#[^>]*)?>?$",
    re.IGNORECASE,
)
_CATEGORY_PREFIX = re.compile(
    r"^:?(?:category|kategorie|catégorie|categor[ií]a|categorie|kategori[ja]?a?|категория) ?: ?",
    re.IGNORECASE,
)
_SPACES = re.compile(r"[\s_]+")
_DIRECTION_MARKS = re.compile("[\u200e\u200f\u202a-\u202e]")


def page_title(text: str) -> str:
    """The title as Wikipedia shows it, from any usual spelling of it or from its URL.

    >>> page_title("https://en.wikipedia.org/wiki/beyonc%C3%A9_Knowles#Life")
    'Beyoncé Knowles'
    """
    return _capitalised(_plain(text))


def category_title(text: str) -> str:
    """As `page_title`, and without the namespace.

    >>> category_title("Category:american_singers")
    'American singers'
    """
    return _capitalised(_CATEGORY_PREFIX.sub("", _plain(text)))


def _plain(text: str) -> str:
    text = text.strip()
    if url := _URL.match(text):
        text = url["title"]
    # MediaWiki forbids %XX in titles, so decoding never damages one.
    text = _DIRECTION_MARKS.sub("", unquote(text))
    return _SPACES.sub(" ", unicodedata.normalize("NFC", text)).strip()


def _capitalised(title: str) -> str:
    first = title[:1].title()
    return first + title[1:] if len(first) == 1 else title  # ß has no one-letter capital
