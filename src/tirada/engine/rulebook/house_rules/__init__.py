"""House rules: choosing them, and reading, checking, writing and comparing their files.

`writing` and `changes` are imported by name, so that a roll doesn't wait for them to load.
"""

from tirada.engine.rulebook.house_rules.checking import Checked, check_rules
from tirada.engine.rulebook.house_rules.choosing import choose_rules
from tirada.engine.rulebook.house_rules.faults import Fault
from tirada.engine.rulebook.house_rules.reading import LARGEST_FILE, read_rules

__all__ = [
    "LARGEST_FILE",
    "Checked",
    "Fault",
    "check_rules",
    "choose_rules",
    "read_rules",
]
