"""The choices that shape the hierarchy. The step "cycles" records them, so that they are kept."""

import hashlib
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal, cast, get_args

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from twixonomy.queries import pull, taxonomy
from twixonomy.store import Database, InputError, NotFoundError
from twixonomy.store.state import Parameters, State
from twixonomy.store.titles import category_title

Strategy = Literal["hierarchy", "paper"]
PatternFile = str | os.PathLike[str]

SHIPPED_PATTERNS = Path(__file__).with_name("maintenance.txt")


@dataclass(frozen=True)
class Settings:
    strategy: Strategy = "hierarchy"
    root: str | None = None
    root_is_chosen: bool = False  # by the user; otherwise it follows the loaded wiki
    own_patterns: list[str] | None = None
    walk_excluded: bool = False

    @classmethod
    def last_used(cls, state: State) -> "Settings":
        settings = cls(**cast("dict[str, Any]", state.parameters("cycles").get("settings", {})))
        return settings if settings.root_is_chosen else replace(settings, root=state.root)

    def changed(
        self,
        strategy: Strategy | None,
        root: str | None,
        no_root: bool,
        maintenance: PatternFile | None,
        walk_excluded: bool | None,
    ) -> "Settings":
        """These settings, with the options that were given."""
        if strategy not in (None, *get_args(Strategy)):
            raise InputError(f"There is no strategy {strategy!r}. Choose hierarchy or paper.")
        if root is not None and no_root:
            raise InputError("--root and --no-root contradict each other. Give one of them.")
        new = replace(self, strategy=strategy or self.strategy)
        if root is not None or no_root:
            title = None if root is None else category_title(root)
            new = replace(new, root=title, root_is_chosen=True)
        if maintenance is not None:
            own = None if maintenance == "shipped" else read_patterns(Path(maintenance))
            new = replace(new, own_patterns=own)
        return new if walk_excluded is None else replace(new, walk_excluded=walk_excluded)

    @property
    def patterns(self) -> list[str]:
        return read_patterns(SHIPPED_PATTERNS) if self.own_patterns is None else self.own_patterns

    @property
    def parameters(self) -> Parameters:
        """The step's parameters. The digest makes an edit of the shipped list count as a change."""
        digest = hashlib.sha256("\n".join(self.patterns).encode()).hexdigest()
        return {"settings": asdict(self), "patterns": digest}

    def root_node(self, db: Database) -> int | None:
        """The root's node id, or None if there is to be no root."""
        if self.root is None:
            return None
        node = taxonomy.find_category(db, self.root)
        if node is None:
            raise NotFoundError(
                f"The root '{self.root}' is not among the loaded categories. Name another with "
                "--root TITLE, or keep every ancestor with --no-root."
            )
        return node

    def excluded(self, db: Database, categories: pull.NodeIds) -> NDArray[np.bool_]:
        """Which of these categories are hidden or maintenance ones. The root never is."""
        if self.walk_excluded:
            return np.zeros(len(categories), bool)
        excluded = matching(pull.texts(db, categories, "title"), self.patterns)
        excluded |= np.isin(categories, taxonomy.hidden_among(db, categories))
        return np.where(categories == self.root_node(db), False, excluded)


def read_patterns(path: Path) -> list[str]:
    """The regular expressions in a file: one to a line, with `#` starting a comment line."""
    try:
        lines = path.read_text(encoding="utf-8-sig").splitlines()
    except (OSError, UnicodeError) as error:
        raise InputError(f"{path} cannot be read as UTF-8 text with patterns: {error}") from error
    patterns = []
    for number, line in enumerate(map(str.strip, lines), 1):
        if line and not line.startswith("#"):
            try:
                matching(pa.array([""]), [line])
            except pa.ArrowInvalid as error:
                raise InputError(f"{path}, line {number}: {error}. Use RE2's syntax.") from error
            patterns.append(line)
    return patterns


def matching(titles: pa.Array, patterns: list[str]) -> NDArray[np.bool_]:
    """Which titles hold a match of any of the patterns."""
    if not patterns:
        return np.zeros(len(titles), bool)
    either = "|".join(f"(?:{pattern})" for pattern in patterns)
    return np.array(pc.match_substring_regex(titles, either), bool)
