"""Reads what is left of a storage file that was cut short. rosbags refuses such a file whole."""

import io
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path
from typing import BinaryIO

import lz4.frame
from backports import zstd
from mcap import records
from mcap.data_stream import ReadDataStream
from mcap.exceptions import EndOfFile
from mcap.opcode import Opcode
from mcap.stream_reader import StreamReader

from barista_dialogue.bags.definitions import Channel

Message = tuple[Channel, int, bytes]
"""With its time in nanoseconds, and still encoded."""

_DECOMPRESSORS = {"zstd": zstd.ZstdDecompressor, "lz4": lz4.frame.LZ4FrameDecompressor}


def salvage_mcap(path: Path) -> Iterator[Message]:
    """The messages in the file's order. It raises whatever it meets where the damage begins."""
    schemas: dict[int, tuple[str, str]] = {}
    channels: dict[int, Channel] = {}
    with path.open("rb") as file:
        for record in _records(file):
            if isinstance(record, records.Schema):
                text = record.data.decode() if record.encoding == "ros2msg" else ""
                schemas[record.id] = (record.name, text)
            elif isinstance(record, records.Channel):
                schema = schemas.get(record.schema_id, ("", ""))
                channels[record.id] = Channel(record.topic, *schema)
            elif isinstance(record, records.Message):
                yield channels[record.channel_id], record.log_time, record.data


def _records(file: BinaryIO) -> Iterator[records.McapRecord]:
    """The reader drops a chunk that is not whole, but a small bag is a single one."""
    end = 0
    try:
        for record in StreamReader(file, emit_chunks=True).records:
            end = file.tell()
            yield from _unpacked(record) if isinstance(record, records.Chunk) else [record]
    except EndOfFile:
        file.seek(end)
        rest = ReadDataStream(file)
        if rest.read1() == Opcode.CHUNK and rest.read8():
            yield from _unpacked(records.Chunk.read(rest))


def _unpacked(chunk: records.Chunk) -> Iterator[records.McapRecord]:
    kind, content = chunk.compression, chunk.data
    content = _DECOMPRESSORS[kind]().decompress(content) if kind else content
    with suppress(EndOfFile):
        yield from StreamReader(io.BytesIO(content), skip_magic=True).records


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
