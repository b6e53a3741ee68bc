"""Writes the report: one HTML page, with its figures and tables beside it."""

import base64
from os import PathLike
from pathlib import Path
from typing import Any, NamedTuple

import jinja2
import orjson
import pandas as pd

from twixonomy.report import cards, words
from twixonomy.report.contents import Contents, gather
from twixonomy.report.figures import save_figure
from twixonomy.report.folder import DATA, PAGE, check_folder, publishing
from twixonomy.report.plates import Plate, plates
from twixonomy.report.sentences import CAUTION, sentences
from twixonomy.report.spreadsheet import write_csv
from twixonomy.store import Database, progress
from twixonomy.store.server import DEMO_STUDY

SYNTHETIC = "The users in this study are synthetic, so its findings say nothing about real people."
_MAIN_TOPICS = ("verdict", "effect", "basis", "member_pages", "mixing")


class Report(NamedTuple):
    """Where report.html is, and the main findings in plain sentences, the verdict first."""

    path: Path
    sentences: tuple[str, ...]


class _Picture(NamedTuple):
    number: int
    plate: Plate
    svg: str  # in base 64


def write_report(
    db: Database,
    out: str | PathLike[str],
    by: str | None = None,
    *,
    synthetic: bool = False,
    **options: Any,
) -> Report:
    """Run the homophily study of a built database, and write its report in the folder `out`.

    `by` is an attribute to measure modularity by, and `options` are those of `examine`.
    `synthetic` labels the report as made from invented users. The folder gets report.html, which
    needs no other file, report.json, figures/ and tables/. They replace an earlier report's files,
    and nothing else in the folder is touched.

        print(*write_report(db, "report", by="party", min_size=20).sentences, sep="\\n")
    """
    check_folder(Path(out))
    synthetic = synthetic or bool(db.server and db.server.study == DEMO_STUDY)
    return publish(gather(db, by, synthetic, **options), Path(out))


def publish(contents: Contents, out: Path) -> Report:
    said = sentences(contents)
    with publishing(out) as draft, progress.task("Writing the report"):
        for name, table in contents.tables.items():
            write_csv(table, draft / "tables" / f"{name}.csv")
        pictures = []
        for number, plate in enumerate(plates(contents), 1):
            svg = draft / "figures" / f"{plate.name}.svg"
            save_figure(plate.figure, svg, svg.with_suffix(".pdf"))
            pictures.append(_Picture(number, plate, base64.b64encode(svg.read_bytes()).decode()))
        (draft / DATA).write_bytes(_json(contents, said))
        (draft / PAGE).write_text(_html(contents, said, pictures), encoding="utf-8")
    main = [said[topic] for topic in _MAIN_TOPICS if topic in said]
    reasons = () if contents.findings.finding else contents.notes
    return Report(out / PAGE, (main[0], *reasons, *main[1:], *[SYNTHETIC] * contents.synthetic))


def _html(contents: Contents, said: dict[str, str], pictures: list[_Picture]) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.tests["known"] = pd.notna
    environment.filters["records"] = _records
    return environment.get_template("report.html").render(
        vars(contents),
        contents=contents,
        settings=contents.findings.settings,
        finding=contents.findings.finding,
        said=said,
        pictures=pictures,
        cards=cards,
        words=words,
        caution=CAUTION,
        synthetic_notice=SYNTHETIC,
    )


def _json(contents: Contents, said: dict[str, str]) -> bytes:
    findings, mixing = contents.findings, contents.mixing
    numbers = "finding without_member_pages member_page_share trend members without_interests"
    tabular = ("groups", "matrix", "labels")
    whole = {
        "synthetic": contents.synthetic,
        "sentences": said | {"caution": CAUTION},
        "notes": contents.notes,
        **{name: getattr(findings, name) for name in numbers.split()},
        "friendships": len(findings.friendships),
        "modularity": mixing and {k: v for k, v in vars(mixing).items() if k not in tabular},
        "twixonomy": contents.statistics,
        "settings": findings.settings,
        "build": contents.build,
        "sources": _records(contents.sources),
        "versions": contents.versions,
        "tables": {name: _records(table) for name, table in contents.tables.items()},
    }
    return orjson.dumps(whole, option=orjson.OPT_SERIALIZE_NUMPY | orjson.OPT_INDENT_2)


def _records(table: pd.DataFrame) -> list[Any]:
    return table.to_dict("records")
