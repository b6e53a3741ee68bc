"""The command that links accounts to pages."""

from pathlib import Path
from typing import Annotated

import typer

from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_json, show_record, show_table
from twixonomy.store import progress

app = typer.Typer()


@app.command()
def link(
    linker: Annotated[
        str | None,
        typer.Option(
            metavar="given|auto|babelfy",
            help="How to link the accounts that neither you nor Wikidata has linked: not at all, "
            "offline, or as the paper did. The default is the last one used, or auto.",
        ),
    ] = None,
    explain: Annotated[
        str | None,
        typer.Option(metavar="USER", help="Show why this account has its link, or none."),
    ] = None,
    evaluate: Annotated[
        Path | None,
        typer.Option(metavar="GOLD", help="Score the linker on a table of profiles and titles."),
    ] = None,
    doubtful: Annotated[
        Path | None,
        typer.Option(metavar="CSV", help="Write the close calls, to correct and load as links."),
    ] = None,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Link accounts to the Wikipedia pages whose subject they are."""
    from twixonomy.loader.linking import evaluation, review, step
    from twixonomy.report.spreadsheet import write_csv
    from twixonomy.store import connect

    if evaluate and (explain or doubtful):
        raise typer.BadParameter("--evaluate does not go with --explain or --doubtful.")
    with connect(study) as db:
        if evaluate:
            scores, errors = evaluation.evaluate_linker(db, evaluate, linker)
            if as_json:
                show_json(scores._asdict() | {"errors": errors.to_dict("records")})
                return
            if len(errors):
                show_table(errors.drop(columns="reason"), as_json)
                print()
            show_record(scores._asdict(), as_json)
            return
        counts = step.link(db, linker)
        if doubtful:
            table = review.doubtful_links(db)
            write_csv(table, doubtful)
            progress.note(
                f"{len(table):,} close calls are in {doubtful}. Write yes or no under `verdict`, "
                f"then run `twixonomy load links {doubtful}`."
            )
        if explain:
            show_table(review.explain_link(db, explain), as_json)
        else:
            show_table([{"method": name, "links": n} for name, n in counts.items()], as_json)
