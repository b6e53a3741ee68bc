"""`twixonomy fetch`: following lists from X and Bluesky."""

from pathlib import Path
from typing import Annotated

import typer

from twixonomy.cli.options import AsJson
from twixonomy.cli.output import show_record

app = typer.Typer()
fetch_app = typer.Typer(
    help="Fetch following lists into a file for `load follows`. A stopped fetch resumes.",
    no_args_is_help=True,
)
app.add_typer(fetch_app, name="fetch")

Users = Annotated[
    list[str] | None, typer.Argument(metavar="USER...", help="Handles, ids or profile URLs.")
]
UsersFile = Annotated[
    Path | None, typer.Option("--users", metavar="FILE", help="A list or table of more users.")
]
Out = Annotated[Path, typer.Option(metavar="FILE", help="The .jsonl file to write, or to add to.")]


@fetch_app.command()
def x(
    out: Out,
    max_accounts: Annotated[
        int,
        typer.Option(
            min=0,
            metavar="N",
            help="The most accounts to pay for, over all runs on this file. X lists $0.01 each.",
        ),
    ],
    users: Users = None,
    users_file: UsersFile = None,
    as_json: AsJson = False,
) -> None:
    """From the X API, which is paid. Put the bearer token in X_BEARER_TOKEN."""
    from twixonomy.loader.live.x import fetch_x

    fetched = fetch_x(_all(users, users_file), out, max_accounts=max_accounts)
    show_record(fetched._asdict(), as_json)


@fetch_app.command()
def bluesky(
    out: Out, users: Users = None, users_file: UsersFile = None, as_json: AsJson = False
) -> None:
    """From Bluesky, which is free and needs no login."""
    from twixonomy.loader.live.bluesky import fetch_bluesky

    show_record(fetch_bluesky(_all(users, users_file), out)._asdict(), as_json)


@fetch_app.command()
def give_up(file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: AsJson = False) -> None:
    """Leave out a file's unfinished lists, so that the finished ones can be loaded."""
    from twixonomy.loader.live.fetching import give_up_fetch

    show_record(give_up_fetch(file)._asdict(), as_json)


def _all(users: list[str] | None, file: Path | None) -> list[str]:
    from twixonomy.loader.live.fetching import users_in

    return [*(users or []), *(users_in(file) if file else [])]
