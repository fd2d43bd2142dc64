"""Read and write users' files, whatever program saved them and whatever goes wrong."""

from __future__ import annotations

import codecs
import os
import secrets
from contextlib import suppress
from pathlib import Path

from ..errors import BoardkitError, brief

FilePath = str | os.PathLike[str]
Problem = type[BoardkitError]


def read_bytes(path: FilePath, limit: int, problem: Problem) -> bytes:
    """A file's bytes. A file over the limit is refused without being read."""
    try:
        with Path(path).open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise problem(
            f"There is no file {os.fspath(path)!r}. Check its name; "
            f"boardkit looks for it from the folder {Path.cwd()}."
        ) from None
    except (OSError, TypeError, ValueError) as error:
        reason = getattr(error, "strerror", "that is not a file's name")
        raise problem(f"Cannot read {brief(path)}: {reason}. Give the path of a file.") from None
    if len(data) > limit:
        raise problem(
            f"{Path(path).name} is too large: the limit is {limit / 1e6:g} MB. "
            "Check that it is the right file."
        )
    return data


def decode(data: bytes) -> str:
    """Text from bytes in any encoding that Excel or Notepad offers."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return data.decode("utf-32", "replace")
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if data.count(0) > len(data) / 4:
        little = data[1::2].count(0) > data[::2].count(0)
        return data.decode("utf-16-le" if little else "utf-16-be", "replace")
    try:
        return data.decode("utf-8").lstrip("\ufeff")
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")


def with_ending(path: FilePath, *endings: str) -> FilePath:
    """Refuse a name such as "board.pdf" for a file that will be of another kind."""
    if isinstance(path, str | os.PathLike) and Path(path).suffix.lower() not in endings:
        raise BoardkitError(f"This writes a {endings[0]} file. End its name with {endings[0]}.")
    return path


def write_text(
    path: FilePath, text: str, problem: Problem = BoardkitError, encoding: str = "utf-8"
) -> Path:
    """Write a file whole or not at all: an older file of that name survives any failure."""
    draft = None
    try:
        target = Path(path).resolve()
        draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
        with draft.open("xb") as file:
            file.write(text.encode(encoding, "backslashreplace"))
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except (OSError, TypeError, ValueError) as error:
        reason = getattr(error, "strerror", "that is not a file's name")
        raise problem(
            f"Cannot write {brief(path)}: {reason}. Choose a name in a folder that exists, "
            "and close the file if another program has it open."
        ) from None
    finally:
        if draft:
            with suppress(OSError):
                draft.unlink()
    return Path(path)
