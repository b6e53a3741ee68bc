"""Every stage of a study through the command: 1 million users, 50 million follows and 2 million
categories at scale 1. The famous tenth of the users have given pages; the linker tries the rest."""

import json
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks import harness, hierarchy
from benchmarks.social import social_graph, user_ids
from twixonomy.store import ManagedServer


def write_sources(folder: Path, scale: float) -> tuple[list[object], str]:
    """The options of `load all`, and the root category."""
    users = int(1_000_000 * scale)
    social, wiki = social_graph(users, 50 * users), hierarchy.generate(scale)
    social.write_follows(folder / "follows.csv")
    ids = pd.Series(user_ids(np.arange(users))).astype(str)
    profiles = {"id": ids, "screen_name": "user" + ids, "side": social.community % 2}
    pd.DataFrame(profiles).to_csv(folder / "users.csv", index=False)
    links = {"id": user_ids(social.famous), "title": wiki.pages[: len(social.famous)].to_numpy()}
    pd.DataFrame(links).to_csv(folder / "links.csv", index=False)
    options = [
        w for kind in ("follows", "users", "links") for w in (f"--{kind}", folder / f"{kind}.csv")
    ]
    return [*options, "--wikipedia", wiki.save(folder / "wikipedia")], wiki.root


def main() -> None:
    scale = harness.arguments(__doc__).parse_args().scale
    with harness.scratch_home() as folder:
        sources, root = write_sources(folder, scale)
        one, other = user_ids(np.arange(2))
        stages = {
            "load": ["load", "all", *sources],
            "link": ["link"],
            "cycles break": ["cycles", "break", "--root", root],
            "build": ["build"],
            "communities": ["communities"],
            "modularity": ["modularity", "--by", "side"],
            "report": ["report", "--out", folder / "report", "--by", "side"],
        }
        for name, words in stages.items():
            harness.show(name, harness.command(*words))
        print(json.loads((folder / "report" / "report.json").read_text())["sentences"]["effect"])
        for words in (["--help"], ["similarity", one, other], ["interests", one], ["stats"]):
            runs = [harness.command(*words) for _ in range(3)]
            harness.show(f"{words[0]}, warm", min(runs, key=lambda run: run.seconds))
        store = ManagedServer().folder / "data" / "databases"
        print(f"On disk: {sum(file.stat().st_size for file in store.rglob('*')) / 1e6:,.0f} MB")


if __name__ == "__main__":
    main()
