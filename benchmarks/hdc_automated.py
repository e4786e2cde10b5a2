"""How much of some Hero Designer characters herotable plays by itself.

python benchmarks/hdc_automated.py FOLDER [--list]

It counts what the files in the folder have under Powers and Equipment: each slot, each framework and each
part of a compound power once. Headings, skills and background are left out. Talents are counted apart.
`--list` names everything that is not wholly automated. It fails if under 90% of the powers take effect.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from herotable.cli.output import say, say_table
from herotable.rulebooks.hero import menu  # noqa: F401  (It loads the kinds of power.)
from herotable.rulebooks.hero.building.deriving.sheet import WRAPPERS, read_item
from herotable.rulebooks.hero.building.deriving.view import BuildView, Found
from herotable.rulebooks.hero.building.hdc.document import parse_document
from herotable.rulebooks.hero.building.hdc.importing import build_from
from herotable.rulebooks.hero.character.entries import Manual

TARGET = 0.9
WHOLE, NOTED, LEFT, BACKGROUND = "Automated", "Automated, with a note", "Left to the GM", "Background"
COUNTED = {"powers": "Powers", "equipment": "Powers", "talents": "Talents"}


def outcome(found: Sequence[Found]) -> tuple[str, str]:
    """What became of one thing bought, and the words that the GM is left with."""
    telling = [entry for entry in found if not (isinstance(entry, Manual) and entry.background)]
    notes = "; ".join(dict.fromkeys(note for entry in telling if (note := getattr(entry, "note", ""))))
    if not telling:
        return BACKGROUND, ""
    if all(isinstance(entry, Manual) and not entry.extra_dc for entry in telling):
        return LEFT, notes
    return NOTED if notes else WHOLE, notes


def main(folder: Path, listing: bool) -> int:
    counts: dict[str, Counter[str]] = {"Powers": Counter(), "Talents": Counter()}
    for file in sorted(folder.glob("*.[hH][dD][cC]")):
        build = BuildView(build_from(parse_document(file.read_bytes())))
        for item in build.items:
            if item.section in COUNTED and item.kind not in WRAPPERS and item.category != "skill":
                result, notes = outcome(read_item(item, build))
                counts[COUNTED[item.section]][result] += 1
                if listing and result != WHOLE:
                    say(f"{result}: {file.stem}: {item.kind}: {notes}")
    rows = [
        (name, *(count[key] for key in (WHOLE, NOTED, LEFT, BACKGROUND))) for name, count in counts.items()
    ]
    say_table([("", WHOLE, NOTED, LEFT, BACKGROUND), *rows])
    powers = counts["Powers"]
    acting = powers.total() - powers[BACKGROUND]
    if not acting:
        sys.exit(f"{folder} has no .hdc file with a power in it.")
    share = 1 - powers[LEFT] / acting
    say(f"Of {acting} powers that can act in a fight, {share:.1%} take effect.")
    say(f"{powers[WHOLE] / acting:.1%} leave the GM nothing at all.")
    return int(share < TARGET)


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), "--list" in sys.argv[2:]) if sys.argv[1:] else __doc__)
