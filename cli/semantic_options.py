"""The options of the commands that compare interests."""

from pathlib import Path
from typing import Annotated, Literal

from typer import Option

Level = Annotated[
    int, Option(metavar="K", help="Count nodes up to this level: pages are 0, their categories 1.")
]
FindingLevel = Annotated[
    int | None, Option(metavar="K", help="The level of the finding.  [default: 2]")
]
MaxLevel = Annotated[int, Option(metavar="K", help="Show the levels from 0 to this.")]
Alpha = Annotated[float, Option(metavar="A", help="How fast weights fall with the level.")]
Levels = Annotated[
    Literal["user", "population"],
    Option(help="Measure a node's level from each user's pages, or from the population's."),
]
Method = Annotated[
    str,
    Option(
        "--method",
        metavar="NAME",
        help="The communities: infomap, kcore, ego, leiden, given, or an attribute's name.",
    ),
]
Draws = Annotated[
    int | None,
    Option(metavar="N", help="Rewirings for Expected.  [default: 199; 39 in a large study]"),
]
Seed = Annotated[int, Option(metavar="N", help="The seed of the random choices.")]
CommunitySeed = Annotated[
    int | None,
    Option(metavar="N", help="For communities and draws.  [default: as last used, or 0]"),
]
MinSize = Annotated[
    int | None, Option(metavar="N", help="The smallest community.  [default: as last used, or 50]")
]
MaxSize = Annotated[
    int | None, Option(metavar="N", help="The largest community.  [default: as last used, or 1000]")
]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Work on the Dask cluster with this scheduler.")
]
Top = Annotated[int, Option(min=1, metavar="N", help="How many to show.")]
Figure = Annotated[
    Path | None, Option(metavar="FILE", help="Also draw the figure, as .svg, .pdf or .png.")
]
