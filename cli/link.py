"""The command that links accounts to pages."""

from typing import Annotated

import typer

from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_table

app = typer.Typer()


@app.command()
def link(
    linker: Annotated[str | None, typer.Option(metavar="given")] = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Link accounts to the Wikipedia pages whose subject they are."""
    from twixonomy.loader.linking import step
    from twixonomy.store import connect

    with connect(study) as db:
        counts = step.link(db, linker)
    show_table([{"method": method, "links": links} for method, links in counts.items()], as_json)
