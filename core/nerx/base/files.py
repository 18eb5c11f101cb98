"""Reading users' files as text, and writing files that are either whole or absent."""

import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import IO, TextIO

from nerx.base.errors import NerxError, OnError, Origin, stop

STANDARD_INPUT = Path("-")
MAX_DOCUMENT = 200_000_000  # characters
_SAMPLE_BYTES = 1 << 20


@dataclass(frozen=True)
class Encodings:
    """`forced`, or else UTF-8, UTF-16 or one of the Windows encodings in `legacy`."""

    legacy: Sequence[str] = ()
    forced: str | None = None

    def choose(self, sample: bytes) -> str | None:
        if self.forced:
            return self.forced
        # A Windows encoding accepts any bytes, so it would garble UTF-8 that has one flaw.
        readable = sample.decode("utf-8", "ignore")
        wide = len(readable) - len(readable.encode("ascii", "ignore"))
        if b"\0" not in sample and len(sample) - len(readable.encode()) <= wide:
            return "utf-8"
        from charset_normalizer import from_bytes

        # Likewise most bytes are UTF-16, so without a BOM it takes a space or a line end.
        unmarked = ["utf_16_le", "utf_16_be"] if re.search(rb"[ \n]\0|\0[ \n]", sample) else []
        allowed = ["utf_16", *unmarked, *self.legacy]
        best = from_bytes(sample, cp_isolation=allowed, threshold=0.5).best()
        return best.encoding if best else None


def display_name(path: Path) -> str:
    return "<stdin>" if path == STANDARD_INPUT else os.fsencode(path).decode(errors="replace")


def read_lines(path: Path, encodings: Encodings, on_error: OnError = stop) -> Iterator[str]:
    """The lines of a file, gzip file or standard input, with their line ends and without a BOM.

    A damaged line goes to `on_error`, and a blank one keeps its place.
    """
    name, number = display_name(path), 0
    remedy = "Save it as UTF-8 text, or name its encoding with --encoding."

    def damaged() -> NerxError:
        return NerxError(f"this is not valid {encoding}. {remedy}", Origin(name, number))

    try:
        with _open_bytes(path) as source:
            sample = source.read(_SAMPLE_BYTES)
            if len(sample) == _SAMPLE_BYTES and b"\0" not in sample:
                sample += source.readline(_SAMPLE_BYTES)  # so that no character is cut in two
            encoding = encodings.choose(sample)
            if encoding is None or "\0" in sample.decode(encoding, "ignore"):
                raise NerxError(f"this is binary, or text in an unknown encoding. {remedy}", name)
            stream = io.BufferedReader(_Rewound(sample, source), 1 << 16)
            text = io.TextIOWrapper(stream, encoding, "surrogateescape", newline="")
            for number, line in enumerate(iter(partial(text.readline, MAX_DOCUMENT), ""), 1):
                if len(line) == MAX_DOCUMENT:
                    raise _too_long(Origin(name, number))
                try:
                    line.encode()  # fails on a byte that was escaped
                except UnicodeError:
                    on_error(damaged())
                    line = "\n"
                yield line.removeprefix("\ufeff") if number == 1 else line
    except UnicodeError:
        raise damaged() from None
    except LookupError:
        raise NerxError(f"unknown encoding '{encodings.forced}'. Try utf-8 or cp1252.") from None
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise NerxError(f"cannot be read: {cause}. Check the path and the file.", name) from None


def read_text(path: Path, encodings: Encodings) -> str:
    return joined(read_lines(path, encodings), display_name(path))


def joined(lines: Iterable[str], name: str) -> str:
    text, size = io.StringIO(newline=""), 0
    for line in lines:
        if (size := size + text.write(line)) >= MAX_DOCUMENT:
            raise _too_long(Origin(name))
    return text.getvalue()


def _too_long(origin: Origin) -> NerxError:
    cause = f"this is over the limit of {MAX_DOCUMENT:,} characters for one document."
    return NerxError(f"{cause} Split it, or use --lines.", origin)


def suffix_of(path: Path) -> str:
    """The ending that tells a file's format, such as `.jsonl` for `News.JSONL.gz`."""
    return Path(path.name.lower().removesuffix(".gz")).suffix


@contextmanager
def _open_bytes(path: Path) -> Iterator[IO[bytes] | gzip.GzipFile]:
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    with nullcontext(sys.stdin.buffer) if path == STANDARD_INPUT else opener(path, "rb") as source:
        yield source


class _Rewound(io.RawIOBase):
    """Gives a sample back to its stream, which may be a pipe that cannot seek."""

    def __init__(self, sample: bytes, rest: IO[bytes] | gzip.GzipFile) -> None:
        self.sample, self.rest = io.BytesIO(sample), rest

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: memoryview) -> int:  # type: ignore[override]
        data = self.sample.read(len(buffer)) or self.rest.read(len(buffer))
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a path for a new file or folder, which replaces `path` only if the block succeeds."""
    target = path.resolve()
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(".partial", f".{target.name}.", target.parent) as scratch:
            draft, former = Path(scratch, "unfinished"), Path(scratch, "former")
            yield draft
            if target.exists():
                shutil.copymode(target, draft)
            if draft.is_dir() and target.is_dir():
                target.rename(former)
            try:
                draft.replace(target)
            finally:
                if former.exists() and not target.exists():
                    former.rename(target)
    except OSError as error:
        cause = f"cannot be written: {error.strerror}. Free some space or choose another path."
        raise NerxError(cause, path) from None


@contextmanager
def writing(path: Path | None) -> Iterator[TextIO]:
    """A UTF-8 stream to standard output, or to a file that appears when the block succeeds."""
    if path is None or path == STANDARD_INPUT:
        yield sys.stdout
    elif path.is_dir():
        raise NerxError("this is a folder. Name a file for the output.", path)
    elif path.exists() and not path.is_file():  # a device or pipe must not be replaced
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        with replacing(path) as draft:
            opener = gzip.open if path.suffix.lower() == ".gz" else open
            with opener(draft, "wt", encoding="utf-8", newline="") as stream:
                yield stream
            with draft.open("ab") as written:
                os.fsync(written.fileno())
