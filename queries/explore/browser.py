"""What Neo4j Browser needs: an address that fills in its form, favourites and a style sheet."""

import shutil
import zipfile
from pathlib import Path
from urllib.parse import quote, urlencode, urlsplit

from twixonomy.queries.explore.library import library
from twixonomy.store import Database
from twixonomy.store.state import State


def browser_url(db: Database) -> str:
    """Opens Browser with the address and user filled in, and a query that draws a picture.

    The password is never in it. Bolt does not say where your own server has its Browser, so that
    is taken to be on the same host, at Neo4j's usual port.
    """
    uri, username, _, database = db.address
    bolt = urlsplit(uri)
    if db.server:
        page = db.server.browser_url
    elif (bolt.hostname or "").endswith(".neo4j.io"):
        page = "https://browser.neo4j.io/"  # Aura serves none of its own
    else:
        host = bolt.netloc.removesuffix(f":{bolt.port}")
        page = (
            f"https://{host}:7473/browser/"
            if "+s" in bolt.scheme
            else f"http://{host}:7474/browser/"
        )
    first = "overview" if State.of(db).is_current("twixonomy") else "glimpse"
    form = {
        "dbms": f"{bolt.scheme}://{quote(username, safe='')}@{bolt.netloc}",
        **({"db": database} if database else {}),
        "cmd": "edit",
        "arg": library()[first].text.strip(),
    }
    return f"{page}?{urlencode(form, quote_via=quote)}"


def export_favourites(folder: Path | str) -> list[Path]:
    """Write the library as Browser favourites, and a style sheet. Drop each file on Browser."""
    favourites, style = Path(folder, "twixonomy.zip"), Path(folder, "twixonomy.grass")
    Path(folder).mkdir(parents=True, exist_ok=True)
    examples = {key: value for query in library().values() for key, value in query.example.items()}
    entries = ", ".join(f"{key}: {value!r}" for key, value in sorted(examples.items()))
    with zipfile.ZipFile(favourites, "w") as archive:
        archive.writestr(
            "twixonomy/parameters.cypher", f"// 1. Set the parameters\n:param {{{entries}}}"
        )
        for query in library().values():
            # Browser names a favourite by its first line.
            archive.writestr(f"twixonomy/{query.name}.cypher", f"// {query.name}\n{query.text}")
    shutil.copyfile(Path(__file__).with_name(style.name), style)
    return [favourites, style]
