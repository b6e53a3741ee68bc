"""The options that many commands share."""

from typing import Annotated

import typer

Study = Annotated[
    str | None,
    typer.Option("--study", metavar="NAME", help="Use the managed database of this name."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print the result as JSON.")]
Linker = Annotated[
    str | None,
    typer.Option(
        metavar="given|auto|babelfy",
        help="How accounts with no known link get one.  [default: as last used, or auto]",
    ),
]
