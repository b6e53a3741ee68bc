"""The whole study, from sources to report."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

from twixonomy import loader
from twixonomy.loader.loading import Counts, held_sources, load_inputs
from twixonomy.loader.sources import Sources, as_inputs, refuse_demo
from twixonomy.loader.tables import Input
from twixonomy.report.folder import check_folder
from twixonomy.report.page import Report, write_report
from twixonomy.store import Database, InputError, StateError, progress
from twixonomy.store.state import Source
from twixonomy.study.steps import BuildOptions, build


def run(
    db: Database,
    sources: Sources,
    out: str | Path,
    *,
    by: str | None = None,
    other_sources: Literal["refuse", "add", "replace"] = "refuse",
    api: str | None = None,
    linker: str | None = None,
    building: BuildOptions | None = None,
    **analysis: Any,
) -> Report:
    """Load `sources`, link, build, analyse, and write the report in the folder `out`.

    What is loaded or built already is not done again. `other_sources` says what to do if the study
    holds other sources than these. `api` names a wiki whose API stands in for a dump. `by` and the
    remaining options are those of `report.write_report`.

        run(db, {"follows": "follows.csv", "users": "users.csv", "wikipedia": "enwiki"}, "report")
    """
    refuse_demo(db)
    check_folder(Path(out))
    if other_sources != "add" and not (api or _is_given(sources.get("wikipedia"))):
        raise InputError("A study needs Wikipedia: give --wikipedia a folder or a wiki's name.")
    if other_sources != "add" and not _is_given(sources.get("follows")):
        raise InputError("A study needs following lists: give --follows.")
    inputs = as_inputs(**sources)
    with db.lock():
        if other_sources == "refuse":
            held = [one for one in held_sources(db) if not (api and one.kind == "wikipedia")]
            _refuse_other_sources(held, inputs)
        _note(load_inputs(db, inputs, replace=other_sources == "replace"))
        if api:
            _note(loader.load_from_api(db, api))
        build(db, linker, **building or {})
        return write_report(db, out, by, **analysis)


def differences(held: Sequence[Source], inputs: Sequence[Input]) -> list[str]:
    """How the study's sources differ from `inputs`, in words."""
    there = {(one.kind, one.sha256): one.name for one in held}
    here = {(one.kind, one.sha256): one.name for one in inputs}
    return [
        f"it {'does not hold this' if key in here else 'holds'} {name} ({key[0]})"
        for key, name in (there | here).items()
        if (key in here) != (key in there)
    ]


def _refuse_other_sources(held: Sequence[Source], inputs: Sequence[Input]) -> None:
    if held and (found := differences(held, inputs)):
        raise StateError(
            f"The database holds a study of other sources: {'; '.join(found[:4])}. Use --add to "
            "add to it, --replace to delete it and start again, or --study NAME for another "
            "database."
        )


def _is_given(source: object) -> bool:
    return source is not None and not (isinstance(source, list | tuple) and not source)


def _note(counts: Sequence[Counts]) -> None:
    for row in counts:
        progress.note(str(row))
