"""Fetching a file from its publisher."""

import ssl
import urllib.request
from collections.abc import Callable
from contextlib import suppress
from http.client import HTTPException, IncompleteRead
from pathlib import Path
from urllib.error import HTTPError, URLError

import truststore

from deckprint.messages.problems import BadValueError
from deckprint.system.saving import save_over
from deckprint.system.version import __version__

_PATIENCE = 30  # seconds without an answer
_CHUNK = 65536


def download(
    url: str, path: Path, is_whole: Callable[[bytes], bool], progress: Callable[[int, int], None]
) -> None:
    """`progress` gets the bytes so far, and their total or 0."""
    with suppress(OSError):  # it is there for the user to put the file in, should this fail
        path.parent.mkdir(parents=True, exist_ok=True)
    content = _fetched(url, progress)
    if not is_whole(content):
        raise BadValueError("download-damaged")
    try:
        save_over(path, content)
    except OSError as error:
        raise BadValueError("download-unsaved", reason=error.strerror) from None


def _fetched(url: str, progress: Callable[[int, int], None]) -> bytes:
    # The system's own certificates include those of a school's web filter.
    opener = urllib.request.build_opener(
        urllib.request.HTTPSHandler(context=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    )
    request = urllib.request.Request(url, headers={"User-Agent": f"deckprint/{__version__}"})
    try:
        response = opener.open(request, timeout=_PATIENCE)
    except HTTPError as error:
        error.close()
        raise _refusal(error.code) from None
    except (OSError, HTTPException) as error:
        if isinstance(error, URLError) and isinstance(error.reason, ssl.SSLError):
            raise BadValueError("download-untrusted") from None
        raise BadValueError("download-offline") from None
    chunks, done, total = [], 0, response.length or 0
    try:
        with response:
            while chunk := response.read(_CHUNK):
                chunks.append(chunk)
                progress(done := done + len(chunk), total)
        if done < total:
            raise IncompleteRead(b"")
    except (OSError, HTTPException):
        raise BadValueError("download-cut-off") from None
    return b"".join(chunks)


def _refusal(status: int) -> BadValueError:
    if status in (404, 410):
        return BadValueError("download-gone", status=status)
    if status == 429:
        return BadValueError("download-throttled")
    if status >= 500:
        return BadValueError("download-server-failed", status=status)
    return BadValueError("download-forbidden", status=status)
