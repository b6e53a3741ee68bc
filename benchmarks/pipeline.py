"""Every stage of a study, through the command and then from Python: 1 million users, 50 million
follows and 2 million categories at scale 1. The famous tenth of the users have given pages; the
linker tries the rest."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import harness, hierarchy
from benchmarks.social import social_graph, user_ids
from twixonomy import analysis, loader, report
from twixonomy.store import ManagedServer, connect

ONE, OTHER = user_ids(np.arange(2)).tolist()


def write_sources(folder: Path, scale: float) -> dict[str, Path]:
    users = int(1_000_000 * scale)
    social, wiki = social_graph(users, 50 * users), hierarchy.generate(scale)
    sources = {kind: folder / f"{kind}.csv" for kind in ("follows", "users", "links")}
    social.write_follows(sources["follows"])
    ids = pd.Series(user_ids(np.arange(users))).astype(str)
    profiles = {"id": ids, "screen_name": "user" + ids, "side": social.community % 2}
    pd.DataFrame(profiles).to_csv(sources["users"], index=False)
    links = {"id": user_ids(social.famous), "title": wiki.pages[: len(social.famous)].to_numpy()}
    pd.DataFrame(links).to_csv(sources["links"], index=False)
    return sources | {"wikipedia": wiki.save(folder / "wikipedia")}


def by_command(sources: dict[str, Path], out: Path) -> None:
    stages = {
        "load": [
            "load",
            "all",
            *(w for kind, path in sources.items() for w in (f"--{kind}", path)),
        ],
        "link": ["link"],
        "cycles break": ["cycles", "break", "--root", hierarchy.ROOT],
        "build": ["build"],
        "communities": ["communities"],
        "modularity": ["modularity", "--by", "side"],
        "report": ["report", "--out", out, "--by", "side"],
    }
    for name, words in stages.items():
        harness.show(f"twixonomy {name}", harness.command(*words))
    for words in (["--help"], ["similarity", ONE, OTHER], ["interests", ONE], ["nearest", ONE]):
        first, *later = (harness.command(*words) for _ in range(3))
        harness.show(f"twixonomy {words[0]}, first", first)
        harness.show(f"twixonomy {words[0]}, again", min(later))
    for name in ("databases", "recalled"):
        files = (ManagedServer().folder / "data" / name).rglob("*")
        print(f"On disk, {name}: {sum(file.stat().st_size for file in files) / 1e6:,.0f} MB")


def from_python(sources: dict[str, Path], out: Path) -> None:
    with connect() as db:
        stages = {
            "loader.load": lambda: loader.load(db, **sources),
            "loader.link": lambda: loader.link(db),
            "analysis.break_cycles": lambda: analysis.break_cycles(db, root=hierarchy.ROOT),
            "analysis.build_twixonomy": lambda: analysis.build_twixonomy(db),
            "analysis.communities": lambda: analysis.communities(db),
            "analysis.modularity_by": lambda: analysis.modularity_by(db, "side"),
            "report.write_report": lambda: report.write_report(db, out, "side"),
        }
        for name, work in stages.items():
            harness.show(name, harness.timed(work))


def main() -> None:
    scale = harness.arguments(__doc__).parse_args().scale
    with harness.scratch_home() as folder:
        sources, reports = write_sources(folder, scale), []
        for interface in (by_command, from_python):
            ManagedServer().reset()
            interface(sources, out := folder / interface.__name__)
            reports.append(json.loads((out / "report.json").read_text()))
    assert reports[0]["tables"] == reports[1]["tables"], "the two reports differ"
    print(reports[0]["sentences"]["effect"])


if __name__ == "__main__":
    main()
