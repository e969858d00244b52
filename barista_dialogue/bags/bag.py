"""Finds bags, and reads their messages: MCAP or sqlite3, split, compressed or damaged."""

import re
import shutil
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from backports import zstd
from rosbags.interfaces import Connection, ConnectionExtRosbag2, MessageDefinitionFormat
from rosbags.rosbag2 import Reader
from rosbags.rosbag2.metadata import dump_qos_v8
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from barista_dialogue.bags.definitions import Channel
from barista_dialogue.bags.salvage import Message, salvage_mcap, salvage_sqlite
from barista_dialogue.bags.writer import METADATA, ROOT
from barista_dialogue.domain.errors import BaristaError

_STORAGE = (".mcap", ".db3", ".mcap.zstd", ".db3.zstd")
_ZSTD_MAGIC = b"\x28\xb5\x2f\xfd"
_NEWEST_METADATA = 9


@dataclass
class Bag:
    """The storage files are read without the metadata, which a killed recorder never writes."""

    path: Path
    files: list[Path]
    warn: Callable[[str], None]
    channels: set[Channel] = field(default_factory=set)
    """Those met so far, wanted or not."""

    @property
    def has_our_topics(self) -> bool:
        return any(channel.role for channel in self.channels)

    def messages(self, wanted: Callable[[Channel], bool]) -> Iterator[Message]:
        for file in self.files:
            try:
                for channel, time, data in self._unpacked(file, wanted):
                    yield channel, time, zstd.decompress(data) if data[:4] == _ZSTD_MAGIC else data
            except PermissionError as error:
                self.warn(f"{file} cannot be read: {error.strerror}")
            except Exception:  # noqa: BLE001 (damage surfaces as almost any error)
                self._damaged(file)

    def _unpacked(self, file: Path, wanted: Callable[[Channel], bool]) -> Iterator[Message]:
        if file.suffix != ".zstd":
            yield from self._read(file, file, wanted)
            return
        with tempfile.TemporaryDirectory(prefix="barista-") as folder:
            plain = Path(folder, file.stem)
            with zstd.open(file) as packed, plain.open("wb") as copy, suppress(EOFError):
                shutil.copyfileobj(packed, copy, 4096)
            yield from self._read(plain, file, wanted)

    def _read(
        self, file: Path, shown: Path, wanted: Callable[[Channel], bool]
    ) -> Iterator[Message]:
        file.open("rb").close()  # A file that may not be read is not a damaged one.
        reader = Reader(file)
        log = Path(f"{file}-wal")
        # rosbags takes no notice of a write-ahead log.
        if not (log.exists() and log.stat().st_size):
            try:
                reader.open()
            except Exception:  # noqa: BLE001
                self._damaged(shown)
        if not reader.is_open:
            for message in (salvage_mcap if file.suffix == ".mcap" else salvage_sqlite)(file):
                self.channels.add(message[0])
                if wanted(message[0]):
                    yield message
            return
        with closing(reader):
            channels = {one.id: _channel(one) for one in reader.connections}
            self.channels.update(channels.values())
            if chosen := [one for one in reader.connections if wanted(channels[one.id])]:
                for connection, time, data in reader.messages(chosen):
                    yield channels[connection.id], time, data

    def _damaged(self, file: Path) -> None:
        self.warn(f"{file} is truncated or damaged; what comes before the damage is used")

    def check_metadata(self) -> None:
        if not (self.path / METADATA).is_file():
            return
        try:
            about = YAML(typ="safe").load(self.path / METADATA)[ROOT]
            version, listed = int(about["version"]), list(map(Path, about["relative_file_paths"]))
        except (OSError, YAMLError, LookupError, TypeError, ValueError):
            self.warn(f"{self.path / METADATA} is damaged, and is not used")
            return
        if version > _NEWEST_METADATA:
            self.warn(f"{self.path} has the unknown rosbag2 version {version}; it is read as 9")
        present = {file.name.removesuffix(".zstd") for file in self.files}
        for file in listed:
            if file.name.removesuffix(".zstd") not in present:
                self.warn(f"{self.path} lacks its file {file.name}; the others are used")


def _channel(connection: Connection) -> Channel:
    known = connection.msgdef.format == MessageDefinitionFormat.MSG
    offered = (
        connection.ext.offered_qos_profiles
        if isinstance(connection.ext, ConnectionExtRosbag2)
        else []
    )
    qos = dump_qos_v8(offered) if offered else ""
    return Channel(
        connection.topic, connection.msgtype, connection.msgdef.data if known else "", qos
    )


def has_bags(path: Path) -> bool:
    return path.name == METADATA or (path / METADATA).exists() or bool(_storage_files(path))


def find_bags(paths: Sequence[Path], warn: Callable[[str], None]) -> list[Bag]:
    """Each path is a bag's folder, one storage file, or a folder with bags below it."""
    bags: dict[Path, Bag] = {}
    seen: set[Path] = set()
    for given in paths:
        path = given.parent if given.name == METADATA else given
        if not path.exists():
            raise BaristaError(f"{given} does not exist")
        files = _storage_files(path)
        if not files and (path / METADATA).exists():
            warn(f"{path} is an empty bag: it has no .mcap or .db3 file")
        elif not files:
            raise BaristaError(f"{path} is not a bag: no .mcap or .db3 file is there")
        for file in files:
            if file.resolve() not in seen:
                seen.add(file.resolve())
                home = file if file == path else file.parent
                bags.setdefault(home, Bag(home, [], warn)).files.append(file)
    for bag in bags.values():
        bag.check_metadata()
    return list(bags.values())


def _storage_files(path: Path) -> list[Path]:
    """In natural order, with `_10` after `_9`. A half-made archive yields to its original."""
    found = {
        file
        for file in (path.rglob("[!.]*") if path.is_dir() else [path])
        if file.name.endswith(_STORAGE) and file.is_file()
    }
    return sorted(
        (file for file in found if file.suffix != ".zstd" or file.with_suffix("") not in found),
        key=lambda file: re.sub(r"\d+", lambda number: number[0].zfill(20), str(file)),
    )
