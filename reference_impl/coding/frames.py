"""The envelope round every encoded message: kind, version, count of symbols, payload and checksum."""

import zlib
from enum import Enum

VERSION = 1
CHECKSUM_BYTES = 4
MOST_COUNT_BYTES = 9
DEFAULT_MAX_SYMBOLS = 1 << 27
MISMATCH = "the data does not decode under this model: it was encoded with another, or is damaged"

Bytes = bytes | bytearray | memoryview


class DecodeError(ValueError):
    """Bytes that are foreign, truncated or corrupted, or that were encoded with another code or model."""


class Kind(Enum):
    """A format: its first byte, and the call that reads it."""

    PREFIX = (b"P", "Code.decode")
    ARITHMETIC = (b"A", "arithmetic_decode")
    MODEL = (b"M", "arithmetic_decode_with_model")

    def __init__(self, tag: bytes, reader: str) -> None:
        self.tag, self.reader = tag, reader


def seal(kind: Kind, count: int, payload: Bytes, fingerprint: int) -> bytes:
    """Wrap a payload. The checksum starts from the model's fingerprint, so it covers the model too."""
    header = kind.tag + bytes([VERSION]) + _write_count(count)
    checksum = zlib.crc32(payload, zlib.crc32(header, fingerprint))
    return b"".join([header, payload, checksum.to_bytes(CHECKSUM_BYTES, "big")])


def unseal(kind: Kind, data: Bytes, fingerprint: int) -> tuple[int, memoryview]:
    """The count and the payload that `seal` wrapped, after every check that needs no decoding."""
    if not isinstance(data, Bytes):
        raise DecodeError(f"the data must be bytes, not {type(data).__name__}")
    view = memoryview(bytes(data))
    if len(view) < 3 + CHECKSUM_BYTES:
        raise DecodeError(f"the data is truncated or foreign: no message has as few as {len(view)} bytes")
    if view[:1] != kind.tag:
        readers = [other.reader for other in Kind if view[:2] == other.tag + bytes([VERSION])]
        advice = f"; it looks like data for {readers[0]}" if readers else ""
        raise DecodeError(f"the data is foreign to {kind.reader}: it must start with {kind.tag!r}{advice}")
    if view[1] != VERSION:
        raise DecodeError(f"the data is foreign, or in version {view[1]} of a format known up to {VERSION}")
    body, checksum = view[:-CHECKSUM_BYTES], view[-CHECKSUM_BYTES:]
    if zlib.crc32(body, fingerprint) != int.from_bytes(checksum, "big"):
        raise DecodeError("the checksum fails: the data is truncated or corrupted, or is for another code or model")
    return _read_count(body[2:])


def check_count(count: int, payload: memoryview, max_symbols: int | None) -> None:
    """Refuse a message that is too long to trust: a few bytes can stand for any number of certain symbols."""
    limit = max(DEFAULT_MAX_SYMBOLS, 8 * len(payload)) if max_symbols is None else max_symbols
    if count > limit:
        raise DecodeError(f"the data holds {count} symbols, over the limit of {limit}: raise max_symbols")


def _write_count(count: int) -> bytes:
    """Seven bits to a byte, lowest first, with the top bit set on all but the last (LEB128)."""
    return bytes([count]) if count < 128 else bytes([count & 127 | 128]) + _write_count(count >> 7)


def _read_count(view: memoryview) -> tuple[int, memoryview]:
    count = 0
    for place, byte in enumerate(view[:MOST_COUNT_BYTES]):
        count |= (byte & 127) << 7 * place
        if byte < 128:
            return count, view[place + 1 :]
    raise DecodeError("the data is damaged: its count of symbols does not end")
