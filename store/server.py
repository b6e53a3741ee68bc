"""A Neo4j server that twixonomy runs itself: one process and one folder for each study."""

import json
import re
import secrets
import shutil
import socket
import subprocess
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
from filelock import FileLock

from twixonomy.store import folders, java, progress, settings
from twixonomy.store.errors import InputError, ServerError
from twixonomy.store.settings import HOST, Ports

DEFAULT_STUDY = "default"
DEMO_STUDY = "demo"
USERNAME = "neo4j"

_START_SECONDS = 1800  # recovery of a large store after a crash takes minutes


class ManagedServer:
    """The server of one study. It outlives the program that starts it."""

    def __init__(self, study: str = DEFAULT_STUDY) -> None:
        if not re.fullmatch(r"[A-Za-z0-9][\w.-]{0,63}", study):
            raise InputError(f"{study!r} cannot name a study. Use letters, digits, '-' and '_'.")
        self.study = study
        self.folder = folders.home() / "studies" / study
        self._lifecycle = FileLock(self.folder / "lifecycle.lock", is_singleton=True)
        self.write_lock = FileLock(self.folder / "write.lock", is_singleton=True)

    @classmethod
    def all(cls) -> list["ManagedServer"]:
        """The studies of this home that have been started at least once."""
        found = sorted(folders.home().glob("studies/*/ports.json"))
        return [cls(ports.parent.name) for ports in found]

    @property
    def ports(self) -> Ports:
        return Ports(**json.loads((self.folder / "ports.json").read_text()))

    @property
    def uri(self) -> str:
        return f"bolt://{HOST}:{self.ports.bolt}"

    @property
    def browser_url(self) -> str:
        return f"http://{HOST}:{self.ports.http}/browser/"

    @property
    def password(self) -> str:
        return (self.folder / "password").read_text()

    @property
    def has_data(self) -> bool:
        return (self.folder / "data" / "databases").exists()

    def process(self) -> psutil.Process | None:
        return java.find(f"--home-dir={self.folder}")

    def make_folder(self) -> None:
        self.folder.parent.mkdir(parents=True, exist_ok=True)
        self.folder.mkdir(mode=0o700, exist_ok=True)

    def start(self) -> None:
        """Return once the server answers, starting it unless it runs already."""
        self.make_folder()
        with self._lifecycle:
            process = self.process()
            if process is not None:
                self._wait_until_ready(process)
                return
            self._configure(self.folder)
            with progress.task("Starting Neo4j"):
                self._wait_until_ready(self._launch())
        option = "" if self.study == DEFAULT_STUDY else f" --study {self.study}"
        progress.note(f"Neo4j is up at {self.uri}, until `twixonomy db stop{option}`.")

    def stop(self) -> bool:
        """Shut down cleanly. False if the server was not running."""
        if not self.folder.exists():
            return False
        with self._lifecycle:
            return java.end(self.process(), gently=True)

    def reset(self) -> None:
        """Delete the study's data. The password and the ports stay."""
        self.make_folder()
        with self.write_lock, self._lifecycle:
            self._discard_data()

    def import_offline(self, files: Path, arguments: Sequence[str]) -> None:
        """Replace the data with what Neo4j's importer makes of the folder `files`.

        The importer fills another folder, so an interrupted import leaves the data as it was.
        """
        target = self.folder / "importing"
        with self.write_lock:
            java.end_admin(target)
            shutil.rmtree(target, ignore_errors=True)
            with self._lifecycle:
                self._configure(target)
            report = f"--report-file={target / 'import.report'}"
            command = ["database", "import", "full", "neo4j", report, *arguments]
            java.run_admin(target, command, files)
            with self._lifecycle:
                self._discard_data()
                (target / "data").rename(self.folder / "data")
            shutil.rmtree(target)

    def _discard_data(self) -> None:
        java.end(self.process(), gently=False)
        discarded = self.folder / "discarded"
        shutil.rmtree(discarded, ignore_errors=True)
        with suppress(FileNotFoundError):
            (self.folder / "data").rename(discarded)  # at once, so that no half store remains
            shutil.rmtree(discarded)

    def _configure(self, neo4j_home: Path) -> None:
        if not (self.folder / "password").exists():
            folders.write_private(self.folder / "password", secrets.token_hex(16))
        if self.process() is None:
            known = (self.folder / "ports.json").exists()
            ports = _free_ports(self.ports if known else Ports(0, 0))
            folders.write_private(self.folder / "ports.json", json.dumps(ports._asdict()))
        for name in ("conf", "import", "logs"):
            (neo4j_home / name).mkdir(parents=True, exist_ok=True)
        folders.write_private(neo4j_home / "conf" / "neo4j.conf", settings.neo4j_conf(self.ports))

    def _launch(self) -> psutil.Process:
        first_user = self.folder / "data" / "dbms" / "auth.ini"
        first_user.parent.mkdir(parents=True, exist_ok=True)
        if not first_user.exists():
            folders.write_private(first_user, settings.auth_ini(USERNAME, self.password))
        command = [
            *java.command(self.folder / "server.args", ["org.neo4j.server.Neo4jCommunity"]),
            f"--home-dir={self.folder}",
            f"--config-dir={self.folder / 'conf'}",
            "--console-mode",
        ]
        with self._log.open("wb") as log:
            return psutil.Popen(
                command,
                cwd=self.folder,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
            )

    @property
    def _log(self) -> Path:
        return self.folder / "logs" / "console.log"

    def _wait_until_ready(self, process: psutil.Process) -> None:
        deadline = time.monotonic() + _START_SECONDS
        # HTTP is the last part to come up, after Bolt and the databases.
        while not _is_listening(self.ports.http):
            if not java.is_alive(process) or time.monotonic() > deadline:
                lines = self._log.read_text(errors="replace").splitlines()
                causes = [line for line in lines if "ERROR" in line or "Caused by" in line]
                cause = (causes or lines or ["it printed nothing"])[-1]
                raise ServerError(f"Neo4j did not start: {cause}\nThe whole log is {self._log}.")
            time.sleep(0.05)


def _free_ports(preferred: Ports) -> Ports:
    """The ports of the last run where they are free, so that saved addresses stay right."""
    with ExitStack() as held:

        def reserve(port: int) -> int:
            try:
                listener = socket.create_server((HOST, port))
            except OSError:
                listener = socket.create_server((HOST, 0))
            return int(held.enter_context(listener).getsockname()[1])

        return Ports(*map(reserve, preferred))


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex((HOST, port)) == 0
