"""The entry point. Command modules import the library inside their functions, to start quickly."""

import io
import logging
import sys
from collections.abc import Sequence

import typer

from twixonomy.cli import (
    database,
    explore,
    fetch,
    homophily,
    link,
    load,
    network,
    report,
    study,
    taxonomy,
)
from twixonomy.cli.output import TerminalReporter, printable
from twixonomy.store import progress
from twixonomy.store.errors import TwixonomyError

app = typer.Typer(
    help="What users care about, and whether friends care about the same things, from who "
    "follows whom. Start with `twixonomy demo`.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (study, database, load, fetch, link, taxonomy, explore, homophily, network, report):
    app.add_typer(commands.app)


def main(arguments: Sequence[str] | None = None) -> None:
    logging.getLogger("neo4j").setLevel(logging.ERROR)  # a retried transaction is no news
    if isinstance(sys.stdout, io.TextIOWrapper):  # its encoding may lack a title's letters
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        with progress.reporting_to(TerminalReporter()):
            app(arguments, prog_name="twixonomy")
    except (TwixonomyError, OSError) as error:
        print(f"Error: {printable(str(error))}", file=sys.stderr)
        sys.exit(1)
