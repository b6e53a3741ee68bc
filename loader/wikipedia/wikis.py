"""Wikimedia's wikis: their names, addresses and roots."""

import os
import re
from typing import NamedTuple

from twixonomy.store import InputError

ARTICLE, CATEGORY = 0, 14  # namespaces

# The category whose children are the wiki's broadest subjects, where we know it.
ROOTS = {
    "enwiki": "Main topic classifications",
    "simplewiki": "Articles",
    "dewiki": "!Hauptkategorie",
    "frwiki": "Accueil",
    "itwiki": "Enciclopedia",
}

NAME = re.compile(
    r"(?P<name>(?P<language>[a-z][a-z0-9_]+)"
    r"(?P<project>wiki(?:books|news|quote|source|versity|voyage)?|wiktionary))"
    r"(?:-(?P<date>\d{8}|latest))?"
)


class Wiki(NamedTuple):
    """A wiki by its database name, and the date of one of its dumps."""

    name: str
    date: str
    host: str

    @property
    def api_url(self) -> str:
        return os.environ.get("TWIXONOMY_WIKI_API_URL") or f"https://{self.host}/w/api.php"

    def dump_url(self, date: str, part: str) -> str:
        base = os.environ.get("TWIXONOMY_DUMPS_URL") or "https://dumps.wikimedia.org"
        return f"{base.rstrip('/')}/{self.name}/{date}/{self.name}-{date}-{part}"


def wiki_named(text: str) -> Wiki:
    """The wiki of that name, with or without a date.

    >>> wiki_named("zh_yuewiki-20260101")
    Wiki(name='zh_yuewiki', date='20260101', host='zh-yue.wikipedia.org')
    """
    parts = NAME.fullmatch(text)
    if not parts:
        raise InputError(
            f"{text!r} is not the name of a wiki. Names look like enwiki or simplewiki-20260101."
        )
    project = "wikipedia" if parts["project"] == "wiki" else parts["project"]
    host = f"{parts['language'].replace('_', '-')}.{project}.org"
    return Wiki(parts["name"], parts["date"] or "latest", host)
