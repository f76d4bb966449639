import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.surface import RECORD, broken, recorded, surface

with TemporaryDirectory() as folder:
    present = surface(Path(folder))
if faults := broken(recorded(), present):
    sys.exit("\n".join(["Nothing is recorded, because this would break programs:", *faults]))
RECORD.write_text("".join(f"{line}\n" for line in sorted(present)), "utf-8")
