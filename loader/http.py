"""The HTTP session that every client of an outside service uses."""

import os
from importlib.metadata import version

import requests
from requests.adapters import HTTPAdapter
from urllib3.util import Retry

TIMEOUT = 60


def session(retry_statuses: tuple[int, ...] = (429, 500, 502, 503, 504)) -> requests.Session:
    """A session that names itself, retries with backoff, and obeys `Retry-After`.

    Wikimedia asks for a contact in the User-Agent: users give theirs in `TWIXONOMY_CONTACT`.
    When retries run out, the last response is returned, for the client to explain.
    """
    retry = Retry(
        total=5, backoff_factor=0.5, status_forcelist=retry_statuses, raise_on_status=False
    )
    contact = os.environ.get("TWIXONOMY_CONTACT")
    client = requests.Session()
    client.headers["User-Agent"] = (
        f"twixonomy/{version('twixonomy')} {f'({contact}) ' if contact else ''}"
        f"python-requests/{requests.__version__}"
    )
    for scheme in ("http://", "https://"):
        client.mount(scheme, HTTPAdapter(max_retries=retry))
    return client
