"""Fetches Neo4j and Neo4j Browser from Maven Central, and checks each jar against its pin."""

import hashlib
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from filelock import FileLock
from jgo.maven import Artifact, MavenContext

from twixonomy.store import folders, progress
from twixonomy.store.errors import ServerError

PINS = Path(__file__).with_name("neo4j-jars.txt")


def fetch_jars(pins: Path = PINS, repositories: dict[str, str] | None = None) -> list[Path]:
    """The pinned jars, in class path order. Any that is absent or damaged is downloaded.

    Each line of `pins` is `SHA256 GROUP:ARTIFACT:VERSION[:CLASSIFIER]`.
    """
    folder = folders.cache() / "jars"
    folder.mkdir(parents=True, exist_ok=True)
    maven = MavenContext(repo_cache=folder, remote_repos=repositories, timeout=120)
    pinned = {
        _artifact(maven, coordinate): sha256
        for sha256, coordinate in map(str.split, pins.read_text().splitlines())
    }
    with FileLock(folder / "lock"), ThreadPoolExecutor(4) as pool:
        intact = pool.map(_is_intact, pinned, pinned.values())
        wanted = [jar for jar, is_intact in zip(pinned, intact, strict=True) if not is_intact]
        if wanted:
            progress.note("Neo4j is downloaded once. If that is cut short, any command resumes it.")
            with progress.task("Downloading Neo4j", total=len(wanted)) as advance:
                for _ in pool.map(lambda jar: _download(jar, pinned[jar]), wanted):
                    advance(1)
    return [_path(jar) for jar in pinned]


def _artifact(maven: MavenContext, coordinate: str) -> Artifact:
    group, name, version, *classifier = coordinate.split(":")
    return maven.project(group, name).at_version(version).artifact(*classifier)


def _path(jar: Artifact) -> Path:
    return jar.context.repo_cache / jar.component.path_prefix / jar.cached_filename


def _is_intact(jar: Artifact, sha256: str) -> bool:
    path = _path(jar)
    return path.exists() and hashlib.sha256(path.read_bytes()).hexdigest() == sha256


def _download(jar: Artifact, sha256: str) -> None:
    _path(jar).unlink(missing_ok=True)
    try:
        jar.resolve()
    except (OSError, RuntimeError) as error:
        raise ServerError(
            f"The download of Neo4j failed at {jar.filename}: {error}. "
            "Check the network and run the command again; it fetches only what is missing."
        ) from error
    if not _is_intact(jar, sha256):
        _path(jar).unlink()
        raise ServerError(
            f"{jar.filename} does not match its pinned SHA-256, so it was deleted. "
            "Run the command again; if this repeats, something on the network alters downloads."
        )
