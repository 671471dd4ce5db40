"""How games and entries are stored: JSON in checksummed Zstandard frames.

A game packed against its neighbour in the history takes only the bytes that differ, so undo can
restore whole snapshots while the file grows by a few hundred bytes a command.
"""

import json
import sqlite3

import zstandard

from assistant.campaign.entry import Entry

_BODY = ("heard", "text", "summary", "secret", "seat", "data", "time")


def pack(data: bytes, against: bytes = b"") -> bytes:
    return zstandard.ZstdCompressor(level=3, dict_data=_prefix(against), write_checksum=True).compress(data)


def unpack(packed: bytes, against: bytes = b"") -> bytes:
    try:
        # Streamed, so that a damaged size field cannot ask for all memory.
        reader = zstandard.ZstdDecompressor(dict_data=_prefix(against)).decompressobj()
        data = reader.decompress(packed)
    except (zstandard.ZstdError, TypeError) as error:
        raise sqlite3.DatabaseError("a record fails its checksum") from error
    if not reader.eof:
        raise sqlite3.DatabaseError("a record is cut short")
    return data


def _prefix(against: bytes) -> zstandard.ZstdCompressionDict | None:
    return (
        zstandard.ZstdCompressionDict(against, dict_type=zstandard.DICT_TYPE_RAWCONTENT) if against else None
    )


def pack_entry(entry: Entry) -> bytes:
    return pack(json.dumps({name: getattr(entry, name) for name in _BODY}, separators=(",", ":")).encode())


def unpack_entry(row: sqlite3.Row, base: int) -> Entry:
    return Entry(
        id=row["step"] - base, night=row["night"], scene=row["scene"], **json.loads(unpack(row["body"]))
    )
