"""`twixonomy similarity`, `nearest` and `infer`: questions about single users."""

from typing import Annotated

import typer

from twixonomy import store
from twixonomy.cli import semantic_options as options
from twixonomy.cli.options import AsJson, Study
from twixonomy.cli.output import show_json, show_record, show_table

app = typer.Typer()

User = Annotated[str, typer.Argument(help="An id or a screen name.")]


@app.command()
def similarity(
    a: User,
    b: User,
    level: options.Level = 2,
    exact: Annotated[bool, typer.Option("--exact", help="Sem_k: that level alone.")] = False,
    top: options.Top = 10,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """How alike two users' interests are, from 0 to 1, and what they share."""
    from twixonomy.analysis.semantics.interests import Interests

    with store.connect(study) as db:
        interests = Interests.pull(db, [a, b], alpha=alpha, levels=levels, max_level=level)
    shared = interests.explain(a, b, level, exact=exact)
    record = {"similarity": interests.similarity(a, b, level, exact=exact), "level": level}
    tables = {
        name: shared[shared["kind"] == kind].drop(columns="kind").rename(columns={"title": kind})
        for name, kind in (("categories", "category"), ("pages", "page"))
    }
    record |= {f"shared_{name}": len(table) for name, table in tables.items()}
    if as_json:
        show_json(record | {name: table[:top].to_dict("records") for name, table in tables.items()})
        return
    show_record(record, as_json)
    for table in tables.values():
        if len(table):
            print()
            show_table(table[:top], as_json)


@app.command()
def nearest(
    user: User,
    level: options.Level = 2,
    top: options.Top = 10,
    alpha: options.Alpha = 0.5,
    levels: options.Levels = "user",
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """The members whose interests are most like a member's."""
    from twixonomy.analysis.semantics.interests import Interests
    from twixonomy.queries.users import require_members

    with store.connect(study) as db:
        require_members(db, [user])
        interests = Interests.pull(db, alpha=alpha, levels=levels, max_level=level)
    show_table(interests.nearest(user, top, level), as_json)


@app.command()
def infer(
    users: Annotated[
        list[str] | None,
        typer.Argument(help="Ids or screen names.  [default: all who follow no page]"),
    ] = None,
    level: Annotated[int, typer.Option(metavar="K", help="0 for pages, 1 for categories...")] = 0,
    top: options.Top = 10,
    study: Study = None,
    as_json: AsJson = False,
) -> None:
    """Guess members' interests from their friends'. Nothing is stored."""
    from twixonomy.analysis.experiments.inference import infer_interests
    from twixonomy.analysis.network.friends import friendships
    from twixonomy.analysis.semantics.interests import Interests
    from twixonomy.queries.users import require_members

    with store.connect(study) as db:
        require_members(db, users or ())
        interests, friends = Interests.pull(db, max_level=level), friendships(db)
    show_table(infer_interests(interests, friends, users or None, level, top), as_json)
