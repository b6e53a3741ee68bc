"""`twixonomy db`: the managed server."""

import shlex
import sys
from typing import Annotated

import typer

from twixonomy import store
from twixonomy.cli import browser
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_json, show_record
from twixonomy.store import progress

app = typer.Typer()
db_app = typer.Typer(help="Start, stop, open or reset the database.", no_args_is_help=True)
app.add_typer(db_app, name="db")
db_app.add_typer(browser.app)


@db_app.command()
def start(study: Study = None, as_json: AsJson = False) -> None:
    """Start Neo4j, downloading it the first time. Other commands do this when they need to."""
    store.connect(study).close()
    status(study, as_json)


@db_app.command()
def stop(
    study: Study = None,
    every: Annotated[bool, typer.Option("--all", help="Stop the servers of all studies.")] = False,
    as_json: AsJson = False,
) -> None:
    """Stop the managed server. Its data stays."""
    target = store.locate(study)
    if every:
        targets = store.ManagedServer.all()
    elif isinstance(target, store.ManagedServer):
        targets = [target]
    else:
        raise store.InputError(
            f"NEO4J_URI names your own server ({target.uri}), which twixonomy does not stop. "
            "To stop a managed one, unset it or give --study or --all."
        )
    stopped = [server.study for server in targets if server.stop()]
    progress.note(f"Stopped: {', '.join(stopped)}." if stopped else "It was not running.")
    if running := [server.study for server in store.ManagedServer.all() if server.process()]:
        progress.note(f"Still running: {', '.join(running)}. `db stop --all` stops them too.")
    if as_json:
        show_json({"stopped": stopped, "running": running})


@db_app.command()
def status(study: Study = None, as_json: AsJson = False) -> None:
    """Say whether the server runs, and where. This starts nothing."""
    target = store.locate(study)
    if not isinstance(target, store.ManagedServer):
        store.connect(study).close()
        show_record({"managed": False, "running": True, "uri": target.uri}, as_json)
        return
    process = target.process()
    record = {"managed": True, "running": bool(process), "study": target.study}
    if process:
        record |= {"uri": target.uri, "browser": target.browser_url, "pid": process.pid}
    shown = record if as_json else {name: v for name, v in record.items() if name != "pid"}
    show_record(shown | {"folder": str(target.folder)}, as_json)


@db_app.command()
def env(study: Study = None, as_json: AsJson = False) -> None:
    """Print the address, user and password, for `eval "$(twixonomy db env)"`."""
    with store.connect(study) as db:
        uri, username, password, _ = db.address
    variables = {"NEO4J_URI": uri, "NEO4J_USERNAME": username, "NEO4J_PASSWORD": password}
    if as_json:
        show_json(variables)
    else:
        for name, value in variables.items():
            print(f"export {name}={shlex.quote(value)}")


@db_app.command()
def reset(
    study: Study = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Do not ask first.")] = False,
    as_json: AsJson = False,
) -> None:
    """Delete everything in the study. On your own server, only what twixonomy wrote."""
    if not yes:
        if not sys.stdin.isatty():
            raise store.InputError("This deletes all of the study's data. Add --yes to go ahead.")
        typer.confirm("Delete all of the study's data?", abort=True, err=True)
    with store.Database(store.locate(study)) as db:
        db.reset()
    progress.note("The study is empty.")
    if as_json:
        show_json({"reset": True})
