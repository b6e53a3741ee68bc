"""`twixonomy db browser`."""

import webbrowser
from typing import Annotated

import typer

from twixonomy import store
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_json
from twixonomy.store import progress

app = typer.Typer()


@app.command()
def browser(
    launch: Annotated[
        bool, typer.Option("--open/--no-open", help="Open it, or only print its address.")
    ] = True,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Open Neo4j Browser, with the address, the user and a first query filled in."""
    from twixonomy.queries.explore.browser import browser_url

    with store.connect(study) as db:
        url = browser_url(db)
    if as_json:
        show_json({"url": url})
    else:
        print(url, flush=True)
    opened = launch and not as_json and webbrowser.open(url)
    progress.note("\nNeo4j Browser is opening." if opened else "\nOpen that address in a browser.")
    if db.server:
        option = f" --study {study}" if study else ""
        progress.note(f"Sign in with the password that `twixonomy db env{option}` prints.")
    else:
        progress.note("Sign in with NEO4J_PASSWORD. If your Browser has another port, change it.")
    progress.note(
        "Then run the query in the editor (Ctrl+Enter). For more queries, and colours: "
        "`twixonomy query --export FOLDER`."
    )
