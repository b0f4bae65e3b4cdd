"""Sending a bot to a student's page, and waiting for the verdict."""

import io
import re
import time
import zipfile
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from typing import TypeVar
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

import msgspec
from msgspec import Struct

from cardtable.catalog import sources
from cardtable.errors import InputError, printable
from cardtable.support.files.text import MEGABYTE, explained

WAIT_MINUTES = 15

T = TypeVar("T")


class ReceiptFault(Struct):
    kind: str
    message: str
    count: int


class Receipt(Struct):
    """`accepted` is `None` until it has been checked. `counts` is the version that now counts."""

    version: int
    alias: str
    accepted: bool | None
    faults: list[ReceiptFault]
    notes: list[str]
    log: str
    counts: int | None


class _Refusal(Struct):
    message: str


class _UnreachableError(InputError):
    pass


def submit(
    bot: Path, link: str, *, stored: Callable[[int], None] = lambda version: None
) -> Receipt:
    """`stored` is told the version's number, as soon as the server has it safe."""
    link = link.strip().strip("<>").partition("#")[0].rstrip("/")
    if not re.fullmatch(r"https?://[^/\s]+/s/\w+", link, re.ASCII):
        raise InputError("that is no student's link: give all of it, like https://HOST/s/3f9c...")
    name, data = _packed(bot)
    _ask(f"{link}/room?size={len(data)}", object)
    receipt = _ask(f"{link}/versions?{urlencode({'name': name}, errors='replace')}", Receipt, data)
    stored(receipt.version)
    deadline, pause = time.monotonic() + 60 * WAIT_MINUTES, 0.2
    while receipt.accepted is None:
        if time.monotonic() > deadline:
            raise InputError("it is stored, but not checked yet: look at your page later")
        time.sleep(pause := min(2, 1.3 * pause))
        try:
            receipt = _ask(f"{link}/versions/{receipt.version}", Receipt)
        except _UnreachableError:  # The server may be starting again.
            continue
    return receipt


def _packed(bot: Path) -> tuple[str, bytes]:
    """A folder goes as a zip, and so does a Python file that needs others beside it."""
    with explained(bot, "read"):
        bot.stat()
        if bot.is_dir() or bot.name == sources.MANIFEST:
            source = sources.whole_folder(bot if bot.is_dir() else bot.parent, "")
        elif sources.is_python(bot):
            source = sources.with_neighbours(bot, None, ())
        elif bot.stat().st_size > sources.BOT_MEGABYTES * MEGABYTE:
            raise InputError(f"{bot} is larger than the limit of {sources.BOT_MEGABYTES} MB")
        else:
            return bot.name, bot.read_bytes()
    if not (contents := source.contents()):
        raise InputError(f"{bot} is empty")
    if list(contents) == [bot.name]:
        return bot.name, contents[bot.name][0]
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for name, (content, is_executable) in contents.items():
            entry = zipfile.ZipInfo(name)
            entry.external_attr = (0o100755 if is_executable else 0o100644) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    return f"{bot.resolve().stem or 'bot'}.zip", data.getvalue()


def _ask(address: str, kind: type[T], data: bytes | None = None) -> T:
    headers = {"Accept": "application/json", "Content-Type": "application/octet-stream"}
    try:
        try:
            with urlopen(Request(address, data, headers), timeout=120) as response:
                return msgspec.json.decode(response.read(MEGABYTE), type=kind)
        except HTTPError as error:
            with error:
                if error.code in (502, 504):
                    raise OSError("its proxy gets no answer") from None
                if error.code == 413 and "json" not in error.headers.get("Content-Type", ""):
                    raise InputError("the server's proxy takes no file so large") from None
                refusal = msgspec.json.decode(error.read(MEGABYTE), type=_Refusal)
            raise InputError(printable(refusal.message, 500)) from None
    except msgspec.DecodeError:
        raise InputError("that link leads to no course's server: check its address") from None
    except (OSError, HTTPException, UnicodeError) as error:
        reason = printable(str(getattr(error, "reason", error)), 200)
        raise _UnreachableError(f"cannot reach the server: {reason}") from None
