"""Reads what is left of a storage file that was cut short. rosbags refuses such a file whole."""

import io
import shutil
import sqlite3
import struct
import tempfile
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import BinaryIO

import lz4.frame
from backports import zstd
from rosbags.rosbag2.storage_mcap import read_sized, read_string

from barista_dialogue.bags.definitions import Channel

Message = tuple[Channel, int, bytes]
"""With its time in nanoseconds, and still encoded."""

_MAGIC = b"\x89MCAP0\r\n"
_SCHEMA, _CHANNEL, _MESSAGE, _CHUNK, _DATA_END = b"\x03", b"\x04", b"\x05", b"\x06", b"\x0f"
_DECOMPRESSORS = {"zstd": zstd.ZstdDecompressor, "lz4": lz4.frame.LZ4FrameDecompressor}


def salvage_mcap(path: Path) -> Iterator[Message]:
    """The messages in the file's order. It raises whatever it meets where the damage begins."""
    schemas: dict[int, tuple[str, str]] = {}
    channels: dict[int, Channel] = {}
    with path.open("rb") as file:
        if file.read(len(_MAGIC)) != _MAGIC:
            return
        for opcode, record in _records(file):
            if opcode == _SCHEMA:
                (key,) = struct.unpack("<H", record.read(2))
                name, encoding, text = (read_string(record) for _ in range(3))
                schemas[key] = (name, text if encoding == "ros2msg" else "")
            elif opcode == _CHANNEL:
                key, schema = struct.unpack("<HH", record.read(4))
                channels[key] = Channel(read_string(record), *schemas.get(schema, ("", "")))
            elif opcode == _MESSAGE:
                key, _, time, _ = struct.unpack("<HIQQ", record.read(22))
                yield channels[key], time, record.read()


def _records(stream: BinaryIO) -> Iterator[tuple[bytes, BinaryIO]]:
    """Chunks are opened even if they are not whole, since a small bag is a single one."""
    while (opcode := stream.read(1)) not in (b"", _DATA_END):
        if opcode != _CHUNK:
            yield opcode, io.BytesIO(read_sized(stream))
            continue
        stream.read(36)  # its length, first and last times, full size and checksum
        compression = read_string(stream)
        content = stream.read(*struct.unpack("<Q", stream.read(8)))
        if compression:
            content = _DECOMPRESSORS[compression]().decompress(content)
        yield from _records(io.BytesIO(content))


def salvage_sqlite(path: Path) -> Iterator[Message]:
    """As `salvage_mcap`. It works on a copy, into which SQLite may fold a write-ahead log."""
    with tempfile.TemporaryDirectory(prefix="barista-") as folder:
        for part in (path, Path(f"{path}-wal")):
            if part.exists():
                shutil.copyfile(part, Path(folder, part.name))
        with closing(sqlite3.connect(Path(folder, path.name))) as database:
            database.execute("PRAGMA writable_schema = ON")  # tolerates missing pages
            topics = database.execute("SELECT id, name, type FROM topics")
            channels = {key: Channel(name, kind) for key, name, kind in topics}
            for key, time, data in database.execute(
                "SELECT topic_id, timestamp, data FROM messages"
            ):
                yield channels[key], time, data
