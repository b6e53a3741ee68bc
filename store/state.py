"""What a study has loaded and derived, and whether that is still current.

A source or step is marked running before its first write and done after its last. A step records
a digest of its inputs, and is current only while they give the same digest.
"""

import hashlib
import json
import uuid
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from typing import NamedTuple

from twixonomy.store import schema
from twixonomy.store.connection import Database
from twixonomy.store.errors import StateError

Parameters = Mapping[str, object]


class _Needs(NamedTuple):
    kinds: tuple[str, ...]
    steps: tuple[str, ...]
    command: str


_SOCIAL = ("follows", "mentions", "users", "population")

# A step may have variants, named `communities:infomap`, with the needs of the part before `:`.
_STEPS = {
    "link": _Needs((*_SOCIAL, "wikipedia", "links"), (), "link"),
    "cycles": _Needs(("wikipedia",), (), "cycles break"),
    "twixonomy": _Needs((), ("link", "cycles"), "build"),
    "communities": _Needs(_SOCIAL, (), "communities"),
}


@dataclass(frozen=True)
class Source:
    kind: str
    name: str
    sha256: str
    state: str = "running"
    root: str | None = None  # the root category that a wiki's dump or API brings


@dataclass(frozen=True)
class Step:
    name: str
    inputs: str
    parameters: Parameters
    state: str
    stamp: str  # new on every run, so that later steps see that this one was redone


@dataclass(frozen=True)
class State:
    """The sources and steps of a study at one moment."""

    sources: tuple[Source, ...]
    steps: Mapping[str, Step]

    @classmethod
    def of(cls, db: Database) -> "State":
        sources, steps = db.read(
            "RETURN COLLECT { MATCH (s:Source) RETURN s {.kind, .name, .sha256, .state, .root} "
            "ORDER BY s.kind, s.name, s.sha256 }, "
            "COLLECT { MATCH (s:Step) RETURN s {.name, .inputs, .parameters, .state, .stamp} }"
        )[0]
        return cls(
            tuple(Source(**source) for source in sources),
            {s["name"]: Step(**s | {"parameters": json.loads(s["parameters"])}) for s in steps},
        )

    @property
    def root(self) -> str | None:
        """The root category that the loaded wiki brought, if any."""
        return next((source.root for source in self.sources if source.root), None)

    def parameters(self, name: str) -> Parameters:
        """What the step last ran with; empty if it never ran."""
        return self.steps[name].parameters if name in self.steps else {}

    def is_current(self, name: str, parameters: Parameters | None = None) -> bool:
        """Whether the step is done, on today's inputs, and with `parameters` if they are given."""
        step = self.steps.get(name)
        return (
            step is not None
            and step.state == "done"
            and step.inputs == self.inputs(name)
            and all(self.is_current(earlier) for earlier in _needs(name).steps)
            and (parameters is None or json.loads(json.dumps(parameters)) == step.parameters)
        )

    def inputs(self, name: str) -> str:
        needs = _needs(name)
        sources = sorted(f"{s.kind} {s.sha256}" for s in self.sources if s.kind in needs.kinds)
        stamps = [self.steps[step].stamp for step in needs.steps if step in self.steps]
        return hashlib.sha256("\n".join(sources + stamps).encode()).hexdigest()

    def require(self, *steps: str) -> None:
        """Refuse a study that is empty or half loaded, or where one of `steps` is not current."""
        if not self.sources:
            raise StateError(
                "This study is empty. Fill it with `twixonomy run` or `twixonomy load`, "
                "or try `twixonomy demo`."
            )
        self.require_whole()
        for name in steps:
            if not self.is_current(name):
                why = "is out of date" if name in self.steps else "has not been run"
                raise StateError(
                    f"The step '{name}' {why}. Run `twixonomy {_needs(name).command}`."
                )

    def require_whole(self) -> None:
        for source in self.sources:
            if source.state == "deleting":
                raise StateError("A reset of this study did not finish. Run `twixonomy db reset`.")
            if source.state != "done":
                raise StateError(
                    f"The load of {source.name} ({source.kind}) has not finished. If it is still "
                    "running, wait. If not, run it again, or start over with `twixonomy db reset`."
                )


def _needs(name: str) -> _Needs:
    return _STEPS[name.partition(":")[0]]


@contextmanager
def loading(db: Database, sources: Sequence[Source]) -> Iterator[None]:
    """Mark the sources running while the body writes them, and done if it ends well."""
    mark = (
        "UNWIND $sources AS source MERGE (s:Source {kind: source.kind, sha256: source.sha256}) "
        "SET s += source, s.state = $state"
    )
    rows = [asdict(source) for source in sources]
    with db.lock():
        schema.install(db)
        db.write(mark, sources=rows, state="running")
        yield
        db.write(mark, sources=rows, state="done")


@contextmanager
def deriving(db: Database, name: str, parameters: Parameters) -> Iterator[None]:
    """Mark the step running while the body writes its results, and done if it ends well."""
    with db.lock():
        state = State.of(db)
        state.require(*_needs(name).steps)
        schema.install(db)
        db.write(
            "MERGE (s:Step {name: $name}) SET s.state = 'running', s.inputs = $inputs, "
            "s.parameters = $parameters, s.stamp = $stamp",
            name=name,
            inputs=state.inputs(name),
            parameters=json.dumps(parameters, sort_keys=True),
            stamp=uuid.uuid4().hex,
        )
        yield
        _set_state(db, name, "done")


def invalidate(db: Database, name: str) -> None:
    """Mark a step out of date, before changing by hand what it read or wrote."""
    _set_state(db, name, "stale")


def _set_state(db: Database, name: str, state: str) -> None:
    db.write("MATCH (s:Step {name: $name}) SET s.state = $state", name=name, state=state)


@contextmanager
def reading(db: Database, *steps: str) -> Iterator[State]:
    """Guard a read: the study is whole, `steps` are current, and neither changes meanwhile."""
    before = State.of(db)
    before.require(*steps)
    yield before
    after = State.of(db)
    if before.sources != after.sources or not all(
        after.is_current(name) and after.steps[name] == before.steps[name] for name in steps
    ):
        raise StateError("The study changed while it was being read. Run the command again.")
