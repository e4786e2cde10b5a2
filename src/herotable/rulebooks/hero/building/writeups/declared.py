"""HERO's write-ups, as the engine sees them. The reader is imported only when it is wanted."""

from herotable.engine.game.write_ups import Pasted, WriteUps
from herotable.rulebooks.hero.character.sheet import Sheet


class HeroWriteUps(WriteUps[Sheet]):
    example = (
        "Blowtorch\nSTR 15, DEX 18, CON 20, OCV 7, DCV 6, SPD 4, PD 8, ED 8, STUN 40\n"
        "Flame Jet: Blast 10d6, Armor Piercing (+1/4); OAF (-1)\nResistant Protection (8 PD/8 ED)"
    )

    def read(self, text: str) -> Pasted[Sheet]:
        from herotable.rulebooks.hero.building.writeups.reader import read_write_up

        return read_write_up(text)

    def can_write(self, sheet: Sheet) -> bool:
        return sheet.build is not None and not sheet.edited

    def write(self, sheet: Sheet) -> str:
        from herotable.rulebooks.hero.building.writeups.printing import write_up

        return write_up(sheet)
