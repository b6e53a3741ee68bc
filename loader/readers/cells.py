"""Brings a column of text to the one form in which we store it.

Arrow finds the cells that need work, and only their distinct values pass through Python.
"""

import re
import unicodedata
from collections.abc import Callable
from decimal import Decimal

import pyarrow as pa
import pyarrow.compute as pc

from twixonomy.store.titles import category_title, page_title

_NULL = pa.scalar(None, pa.string())
# RE2 patterns. All but these letters and marks may change under Unicode normalisation.
_STABLE = r"\x{a1}-\x{2ff}\x{400}-\x{482}\x{2010}-\x{2027}\x{4e00}-\x{9fff}\x{ac00}-\x{d7a3}"
_ODD_TITLE = rf"^[^A-Z0-9]| $|  |[_%]|//|[^ -~{_STABLE}]"
_ODD_USER = r"[^\w@.:-]|^[^\w@]|^@$|.@|^[\d.]*\.\d*$"

_PROFILE_URL = re.compile(
    r"(?:https?://)?(?:(?:www\.|mobile\.)?(?:twitter|x)\.com/(?:#!/)?"
    r"(?:(?:intent/user\?user_id=|i/user/)(?P<id>\d+)|(?:intent/user\?screen_name=)?@?(?P<name>\w+))"
    r"|bsky\.app/profile/(?:(?P<did>did:[\w:.%-]+)|(?P<handle>[\w.-]+)))(?:[/?#&].*)?",
    re.IGNORECASE,
)
# How people, and our own exports, make a spreadsheet keep a cell as text.
_GUARDED = re.compile(r"""="(.*)"|'([\d=+@-].*)""")
_GUARDED_TITLE = re.compile(r"^'(?='*[=+@-])")
_GROUPED = re.compile(r"[1-9]\d{0,2}(?:([,'\xa0\u202f’])\d{3}(?:\1\d{3})*|(?:\.\d{3}){2,})")
_WHOLE = re.compile(r"(\d+)[.,]00?")
_EXPONENT = re.compile(r"\d+(?:[.,]\d+e[+-]?|e\+)\d{1,3}", re.IGNORECASE)
_SPREADSHEET_ERROR = re.compile(r"#(?:NAME\?|N/A|REF!|VALUE!|NUM!|DIV/0!|ERROR!|#+)")
_NOT_A_USER = re.compile(
    r"""\W+ | \d*\.\d* | https?://.* | [\[{"\#].* | .*[\n\t].*
    | [^ ]*[,;|][^ ]* | (?:\d+|@[\w.-]+)(?:[,;|\ ]+(?:\d+|@[\w.-]+))+  # several users
    """,
    re.DOTALL | re.VERBOSE,
)
# Full-width digits and @, and the invisible marks that come with a copied handle.
_TYPED = str.maketrans(
    "０１２３４５６７８９＠", "0123456789@", "\u200b\u200e\u200f\u202a\u202c\ufeff"
)
_FLAGS = {
    **dict.fromkeys(("true", "yes", "y", "t", "1", "1.0", "x"), True),
    **dict.fromkeys(("false", "no", "n", "f", "0", "0.0"), False),
}


class BadCellError(ValueError):
    """A cell that cannot be used, and its position in the column."""

    def __init__(self, reason: str, row: int) -> None:
        super().__init__(reason)
        self.row = row


def texts(cells: pa.Array) -> pa.Array:
    """Without padding, and null if empty."""
    return _null_if_empty(pc.utf8_trim_whitespace(cells))


def page_titles(cells: pa.Array) -> pa.Array:
    """`store.titles.page_title` of each cell, and null for an empty one."""
    return _titles(cells, _ODD_TITLE, page_title)


def category_titles(cells: pa.Array) -> pa.Array:
    """`store.titles.category_title` of each cell, and null for an empty one."""
    return _titles(cells, _ODD_TITLE + "|:", category_title)


def users(cells: pa.Array) -> pa.Array:
    """Ids, handles and bare words, from these or from profile URLs. Damaged ids are refused."""
    if not pc.all(pc.ascii_is_decimal(cells), min_count=0).as_py():
        cells = texts(cells)
        if pc.any(pc.ends_with(cells, ".0")).as_py():  # a whole column of them, from pandas
            cells = pc.replace_substring_regex(cells, r"^(\d{1,15})\.0$", r"\1")
        cells = _mended(cells, _ODD_USER, user)
    _refuse_rounded(cells[:2000])
    return cells


def as_handles(cells: pa.Array) -> pa.Array:
    """User cells that are known to be screen names, each with one @."""
    marked = pc.binary_join_element_wise("@", pc.utf8_ltrim(cells, "@"), "")
    return pc.if_else(pc.starts_with(cells, "did:"), cells, marked)


def counts(cells: pa.Array) -> pa.Array:
    return _mended(texts(cells), r"\D|.{19}", _count).cast(pa.int64())


def flags(cells: pa.Array) -> pa.Array:
    return _mapped(texts(cells), _flag, pa.bool_())


def user(text: str) -> str:
    """One user cell.

    >>> user("https://x.com/Jack?lang=en"), user("12.0")
    ('@Jack', '12')
    """
    if guarded := _GUARDED.fullmatch(text):
        text = guarded[1] or guarded[2] or ""
    text = unicodedata.normalize("NFC", text).translate(_TYPED)
    if url := _PROFILE_URL.fullmatch(text):
        return url["id"] or url["did"] or f"@{url['name'] or url['handle']}"
    if text in ("-", "–", "—"):
        return ""
    if _is_inexact(text):
        raise ValueError(
            f"the id {text} has lost digits, as happens in spreadsheets and floating-point "
            "columns. Export ids as text."
        )
    if _SPREADSHEET_ERROR.fullmatch(text):
        raise ValueError(f"{text} is a spreadsheet's error, not a user. Export the cell as text.")
    text = _plain_number(text)
    if _NOT_A_USER.fullmatch(text):
        raise ValueError(f"{text[:60]!r} is not one user's id, screen name or profile address.")
    return text


def _is_inexact(text: str) -> bool:
    """Whether this is a float that does not show its last digits, or cannot hold them."""
    if not (_EXPONENT.fullmatch(text) or _WHOLE.fullmatch(text)):
        return False
    number = Decimal(text.replace(",", "."))
    return number >= 2**53 or int(number.as_tuple().exponent) > 0


def _plain_number(text: str) -> str:
    if _EXPONENT.fullmatch(text) and (number := float(text.replace(",", "."))).is_integer():
        return str(int(number))
    if whole := _WHOLE.fullmatch(text):
        return whole[1]
    return re.sub(r"\D", "", text) if _GROUPED.fullmatch(text) else text


def _count(text: str) -> str | None:
    if text.lower() in ("na", "n/a", "nan", "null", "none", "-", r"\n"):
        return None
    if not re.fullmatch(r"[0-9]{1,18}", digits := _plain_number(text.translate(_TYPED))):
        raise ValueError(f"{text[:60]!r} is not a count. Write a whole number in plain digits.")
    return digits


def _flag(text: str) -> bool:
    if text.lower() not in _FLAGS:
        raise ValueError(f"{text[:60]!r} is neither yes nor no. Write one of them, or nothing.")
    return _FLAGS[text.lower()]


def _refuse_rounded(cells: pa.Array) -> None:
    """A spreadsheet keeps 15 digits. One long id in a thousand ends in 000; not all of them."""
    long_ids = pc.unique(cells.filter(pc.match_substring_regex(cells, r"^\d{18,19}$")))
    if len(long_ids) >= 3 and pc.all(pc.ends_with(long_ids, "000")).as_py():
        raise BadCellError(
            f"the id {long_ids[0]} ends in 000, as the other long ids do: a spreadsheet has "
            "rounded them. Export ids as text.",
            pc.index(cells, long_ids[0]).as_py(),
        )


def _titles(cells: pa.Array, odd: str, spell: Callable[[str], str]) -> pa.Array:
    # Underscores are too common for Python, but in a URL they are left to `spell`.
    spaced = pc.replace_substring(cells, "_", " ")
    if pc.any(is_url := pc.match_substring(cells, "//")).as_py():
        spaced = pc.if_else(is_url, cells, spaced)
    return _null_if_empty(_mended(spaced, odd, lambda text: spell(_GUARDED_TITLE.sub("", text))))


def _mended(cells: pa.Array, odd: str, mend: Callable[[str], str | None]) -> pa.Array:
    needed = pc.match_substring_regex(cells, odd)
    if not pc.any(needed).as_py():
        return cells
    mended = _mapped(pc.if_else(needed, cells, _NULL), mend, pa.string())
    return _null_if_empty(pc.if_else(needed, mended, cells))


def _mapped(cells: pa.Array, convert: Callable[[str], object], kind: pa.DataType) -> pa.Array:
    encoded, values = cells.dictionary_encode(), []
    for text in encoded.dictionary.to_pylist():
        try:
            values.append(convert(text))
        except ValueError as error:
            raise BadCellError(str(error), pc.index(cells, text).as_py()) from error
    return pa.array(values, kind).take(encoded.indices)


def _null_if_empty(cells: pa.Array) -> pa.Array:
    empty = pc.equal(cells, "")
    return pc.if_else(empty, _NULL, cells) if pc.any(empty).as_py() else cells
