"""The container: JSON Lines under gzip, whose checksum tells a damaged file."""

import gzip
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Annotated

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from tirada.errors import BadInput, TooLarge
from tirada.table.campaigns.file.records import FORMAT, VERSION, End, Header, Record

EXTENSION = "tirada"
MEDIA_TYPE = "application/octet-stream"  # or a browser might unpack it

LARGEST_FILE_MB = 200
LARGEST_UNPACKED_MB = 1000
LARGEST_RECORD_MB = 16

_RECORD: TypeAdapter[Record] = TypeAdapter(Annotated[Record, Field(discriminator="record")])


def write(file: IO[bytes], records: Iterable[Record]) -> None:
    with gzip.GzipFile("", "wb", compresslevel=6, fileobj=file, mtime=0) as packed:
        packed.write(Header(format=FORMAT, version=VERSION).model_dump_json().encode() + b"\n")
        count = 0
        for record in records:
            packed.write(record.model_dump_json(exclude_none=True).encode() + b"\n")
            count += 1
        packed.write(End(records=count).model_dump_json().encode() + b"\n")


class _Kind(BaseModel):
    record: str


class Reader:
    """The records of a file, one at a time. It refuses at the end too, so read them all."""

    def __init__(self, file: IO[bytes]) -> None:
        self._packed = gzip.GzipFile("", "rb", fileobj=file)
        self.line = 0
        self.unpacked = 0

    def __iter__(self) -> Iterator[Record]:
        self._check_header()
        while line := self._next_line():
            record = _RECORD.validate_json(line)
            if isinstance(record, End):
                if record.records == self.line - 2 and not self._next_line():
                    return
                break
            yield record
        raise BadInput("table.campaign_file.damaged_file")

    def skim(self) -> Iterator[tuple[str, int]]:
        """Only the kind and the size of each, which is many times quicker."""
        self._check_header()
        while line := self._next_line():
            yield _Kind.model_validate_json(line).record, len(line)

    def _check_header(self) -> None:
        try:
            header = Header.model_validate_json(self._next_line())
        except ValidationError:
            raise BadInput("table.campaign_file.not_a_campaign_file") from None
        if header.version > VERSION:
            raise BadInput("table.campaign_file.newer_file")

    def _next_line(self) -> bytes:
        self.line += 1
        try:
            line = self._packed.readline(LARGEST_RECORD_MB * 2**20 + 1)
        except (gzip.BadGzipFile, EOFError, zlib.error) as error:
            if self.line == 1 and isinstance(error, gzip.BadGzipFile):
                raise BadInput("table.campaign_file.not_a_campaign_file") from None
            raise BadInput("table.campaign_file.damaged_file") from None
        self.unpacked += len(line)
        if len(line) > LARGEST_RECORD_MB * 2**20:
            raise TooLarge(
                "table.campaign_file.record_too_large", line=self.line, most=LARGEST_RECORD_MB
            )
        if self.unpacked > LARGEST_UNPACKED_MB * 2**20:
            raise TooLarge("table.campaign_file.too_large_unpacked", most=LARGEST_UNPACKED_MB)
        return line
