"""The controls of one ability or modifier, made from its entry in the catalogue."""

from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction

from herotable.engine.game.builder import Choice, Control, Edited, Stepper, Switch, Words
from herotable.rulebooks.hero.builder import references
from herotable.rulebooks.hero.builder.work import Spot
from herotable.rulebooks.hero.building.buying import buy
from herotable.rulebooks.hero.building.prices import exact
from herotable.rulebooks.hero.building.writeups.phrases import signed
from herotable.rulebooks.hero.catalogue import Entry
from herotable.rulebooks.hero.character.build import Bought

_PARTS_OF_A_DIE = {"": "Nothing", "PLUSONEPIP": "+1", "PLUSONEHALFDIE": "+½d6", "MINUSONEPIP": "+1d6−1"}
_UNITS = {"d6": "Dice", "m": "Metres", '"': "Inches", "+1": "Bonus", "-1": "Penalty", "×10": "Levels of ×10"}
_VALUES = {str(quarters / 4): signed(Fraction(quarters, 4)) for quarters in range(-8, 9)}
_MAX_DICE = 200


def main_controls(spot: Spot, entry: Entry | None, holder: Entry | None = None) -> Iterator[Control]:
    """What must be chosen. `holder` is the entry of the ability that a modifier is on."""
    bought = spot.bought
    if not entry or (entry.price is None and not entry.asks and "group" not in entry.traits):
        yield _words(spot, "label", "What it is")
    if entry and entry.asks:
        yield from references.subject_controls(spot, entry) or [_words(spot, "subject", entry.asks)]
    if entry and len(entry.options) > 1:
        yield _option(spot, entry, holder)
    if (entry and entry.unit) or (bought.levels and not (entry and entry.amounts)):
        yield _levels(spot, entry)
    if entry and "PLUSONEHALFDIE" in entry.adders_with(bought.option):
        yield _part_of_a_die(spot)
    for amount in entry.amounts.values() if entry else ():
        yield _amount(spot, amount)
    if not entry or entry.price is None or bought.price is not None:
        yield _price(spot)
    for adder in entry.adders_with(bought.option).values() if entry else ():
        if "required" in adder.traits:
            yield from _adder(spot, adder)


def optional_controls(spot: Spot, entry: Entry | None) -> Iterator[Control]:
    """The adders that it may take, and any that it has from elsewhere."""
    known = entry.adders_with(spot.bought.option) if entry else {}
    for adder in known.values():
        if "required" not in adder.traits and adder.id not in (*_PARTS_OF_A_DIE, spot.bought.option):
            yield from _adder(spot, adder)
    inner = spot.book.modifiers_for(entry) if entry and entry.kind == "modifier" else []
    for modifier in inner:
        yield _on_or_off(spot.within("modifiers"), modifier)
    for its in spot.within("adders").each():
        if its.bought.id not in known:
            yield _keep(its)


def _keep(spot: Spot) -> Switch:
    bought = spot.bought
    name, label = f"{spot.name} {bought.id}", bought.label or bought.id.title()
    return Switch(name, label, True, lambda on: (spot if on else spot.replaced()).done())


def _words(spot: Spot, field: str, label: str) -> Words:
    value = getattr(spot.bought, field)
    return Words(f"{spot.name} {field}", label, value, lambda text: spot.but(**{field: text}).done(), 200)


def _option(spot: Spot, entry: Entry, holder: Entry | None) -> Choice:
    bought = spot.bought
    chosen = bought.option or next(iter(entry.options))
    fitting = (one for one in entry.options.values() if not holder or _suits(one, holder))
    choices = {one.id: _priced(one, entry.kind == "modifier") for one in fitting}
    choices.setdefault(chosen, bought.option_label or chosen)

    def choose(id: str) -> Edited:
        # Its source's price and words were for the old option.
        return spot.but(option=id, option_label="", price=None, level_price=None, stated=None).done()

    return Choice(
        f"{spot.name} option", "How many" if entry.id == "CHARGES" else "Kind", chosen, choose, choices
    )


def _suits(option: Entry, holder: Entry) -> bool:
    return option.fits(holder) if option.on else not option.not_on & holder.traits


def _priced(entry: Entry, of_modifier: bool) -> str:
    return f"{entry.name} ({price})" if (price := price_words(entry, of_modifier)) else entry.name


def price_words(entry: Entry, of_modifier: bool) -> str:
    word = signed if of_modifier else lambda points: f"{float(points):g}"
    each = f"{word(entry.level_price / entry.lot)} {'a doubling' if entry.doubles_from else 'each'}"
    return ", ".join(filter(None, [word(entry.price) if entry.price else "", each * bool(entry.level_price)]))


def _levels(spot: Spot, entry: Entry | None) -> Stepper:
    bought, unit = spot.bought, entry.unit if entry else ""
    chosen = entry and entry.chosen(bought.option)
    step = chosen.lot if chosen else 1
    return Stepper(
        f"{spot.name} levels",
        _UNITS.get(unit) or unit[:1].upper() + unit[1:] or "Levels",
        bought.levels,
        lambda levels: spot.but(levels=levels).done(),
        low=min(bought.levels, 0),
        high=_MAX_DICE if unit == "d6" else 9999,
        step=step,
    )


def _part_of_a_die(spot: Spot) -> Choice:
    part = spot.bought.find(*_PARTS_OF_A_DIE)

    def choose(id: str) -> Edited:
        others = (adder for adder in spot.bought.adders if adder.id not in _PARTS_OF_A_DIE)
        return spot.but(adders=(*others, *([Bought(id=id)] if id else []))).done()

    return Choice(f"{spot.name} part", "Part of a die", part.id if part else "", choose, _PARTS_OF_A_DIE)


def _amount(spot: Spot, amount: Entry) -> Stepper:
    def set(number: int) -> Edited:
        # A file also has their sum as its levels, which would count again once they were all 0.
        return spot.with_attributes(**{amount.id: str(number or "")}).but(levels=0).done()

    return Stepper(
        f"{spot.name} {amount.id}", amount.name, int(spot.bought.number(amount.id)), set, step=amount.lot
    )


def _price(spot: Spot) -> Control:
    bought, name = spot.bought, f"{spot.name} price"
    price = (bought.stated if bought.price is None else bought.price) or 0

    def set(points: float) -> Edited:
        return spot.but(price=points, stated=None).done()

    if spot.path[-2] == "modifiers":
        choices = _VALUES | {str(float(price)): signed(exact(price))}
        return Choice(name, "Value", str(float(price)), lambda text: set(float(text)), choices)
    label = {"MULTIPOWER": "Reserve", "ELEMENTAL_CONTROL": "Control"}.get(bought.id)
    note = "It follows the slots" if label else ""
    return Stepper(name, label or "Base points", int(price), set, low=min(int(price), 0), note=note)


def _adder(spot: Spot, adder: Entry) -> Iterator[Control]:
    among = spot.within("adders")
    had = next((its.bought for its in among.each() if its.bought.id == adder.id), None)
    name, put = f"{among.name} {adder.id}", _putter(among, adder.id)
    of_modifier, required = spot.path[-2] == "modifiers", "required" in adder.traits
    if adder.options:
        chosen = (had.option or next(iter(adder.options))) if had else ""
        choices: Mapping[str, str] = {
            **({} if required and had else {"": "No"}),
            **({chosen: had.option_label or chosen} if had and chosen not in adder.options else {}),
            **{id: _priced(option, of_modifier) for id, option in adder.options.items()},
        }
        levels = had.levels if had else adder.start

        def choose(id: str) -> Edited:
            return put(Bought(id=adder.id, option=id, levels=levels) if id else None)

        yield Choice(name, adder.name, chosen, choose, choices)
    if adder.unit and (had or not adder.options):

        def set(levels: int) -> Edited:
            # A file has the number in its words too.
            new = (had or Bought(id=adder.id)).but(levels=levels, label="", option_label="")
            return put(new if levels or required or adder.options else None)

        note = ", ".join(filter(None, [_UNITS.get(adder.unit, adder.unit), price_words(adder, of_modifier)]))
        yield Stepper(f"{name} levels", adder.name, had.levels if had else 0, set, step=adder.lot, note=note)
    if not (adder.options or adder.unit):
        yield _on_or_off(among, adder, price_words(adder, of_modifier))


def _on_or_off(among: Spot, entry: Entry, cost: str = "") -> Switch:
    put, had = _putter(among, entry.id), any(bought.id == entry.id for bought in among.listed)
    new = buy(entry, among.book)
    return Switch(f"{among.name} {entry.id}", entry.name, had, lambda on: put(new if on else None), cost=cost)


def _putter(among: Spot, id: str) -> Callable[[Bought | None], Edited]:
    """Puts a new one in the place of the list's first with this id, or takes that away."""

    def put(new: Bought | None) -> Edited:
        old = next((its for its in among.each() if its.bought.id == id), None)
        by = [new] if new else []
        return (old.replaced(*by) if old else among.with_list(*among.listed, *by)).done()

    return put
