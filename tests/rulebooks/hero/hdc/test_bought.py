"""What was bought counts in a fight."""

import pytest

from herotable.engine.errors import Refusal
from herotable.engine.working import GM
from herotable.rulebooks.hero.building.characteristics import with_values
from herotable.rulebooks.hero.building.deriving.sheet import derive
from herotable.rulebooks.hero.character.build import Build
from herotable.rulebooks.hero.ground.modes import costs
from herotable.rulebooks.hero.rulebook import RULEBOOK
from tests.bout import Bout
from tests.rulebooks.hero.building.builds import bought, choice
from tests.rulebooks.hero.ring import HIT, MISS, Ring

STOUT = {"CON": 40, "PD": 0, "ED": 0, "STUN": 60, "END": 60, "SPD": 4, "BODY": 20}
CELL = bought("ENDURANCERESERVE", 20, parts=[bought("ENDURANCERESERVEREC", 3)], name="Cell")


def built(*powers, name="Ann", edition=6, **values):
    return derive(with_values(Build(edition=edition, powers=powers), STOUT | values), name=name)


class Match(Ring):
    """Ann goes first."""

    def __init__(self, ann=(), bob=(), edition=6, strength=10, **options):
        sides = {
            "Heroes": [built(*ann, edition=edition, DEX=12, STR=strength)],
            "Foes": [built(*bob, name="Bob", edition=edition)],
        }
        Bout.__init__(self, RULEBOOK, RULEBOOK.rules_type.choose(f"{edition}e", options), **sides)
        self.do(GM, "begin")

    def hit(self, *faces, **more):
        return self.do("ann", "attack", "bob", using="It", faces=[*HIT, *faces], **more)

    def totals(self, who):
        return self.fight.fighter(who).totals


def it(id, levels, *modifiers, **rest):
    return bought(id, levels, *modifiers, name="It", **rest)


def armor(points, *modifiers):
    return bought("FORCEFIELD", 0, *modifiers, EDLEVELS=str(points))


@pytest.mark.parametrize(
    ("id", "kind"),
    [
        ("DENSITYINCREASE", "Density Increase"),
        ("SHRINKING", "shrinking"),
        ("DENSITYINCREASE", "DI"),
        ("COMBAT_LUCK", "Combat Luck"),
    ],
)
def test_a_drain_finds_a_power_by_its_kind_whatever_its_name(id, kind):
    match = Match([it("DRAIN", 6, subject=kind)], [bought(id, 1, name="Knack")])
    assert match.totals("bob").on
    assert not match.hit(*[6] * 6).totals("bob").on


def test_a_drain_finds_resistant_protection_that_has_no_pd_or_ed():
    ward = bought("FORCEFIELD", name="Ward", MDLEVELS="6")
    match = Match([it("DRAIN", 6, subject="FORCEFIELD")], [ward]).hit(*[6] * 6)
    assert match.totals("bob").guard("mental").total == 0


@pytest.mark.parametrize(("faces", "stays"), [([6] * 10 + [1], False), ([6] * 9 + [3, 3], True)])
def test_difficult_to_dispel_doubles_only_the_points_without_it(faces, stays):
    match = Match([it("DISPEL", 11)], [armor(20, bought("DIFFICULTTODISPEL", 1))]).hit(*faces)
    assert bool(match.totals("bob").on) == stays


def test_stun_only_does_knockback_if_that_was_bought_and_the_shrunken_fly_further():
    gust = it("ENERGYBLAST", 8, "STUNONLY", "DOESKB")
    match = Match([gust], knockback=True).hit(*[2] * 8, 3, 3, 1)
    assert "knocked back 4 m" in match.said
    match = Match([gust], [bought("SHRINKING", 1)], knockback=True)
    assert "knocked back 10 m" in match.hit(*[2] * 8, 3, 3, 1, 1, ocv=2).said


@pytest.mark.parametrize(
    ("power", "weight"),
    [
        (bought("DENSITYINCREASE", 6), 6400),
        (bought("DENSITYINCREASE", 1, "NOSTRINCREASE", choice("NODEFINCREASE", "PDED")), 200),
        (bought("GROWTH", option="LARGE"), 800),
        (bought("SHRINKING", 1), 12.5),
    ],
)
def test_size_and_density_change_weight(power, weight):
    assert built(power).totals().weight == weight


@pytest.mark.parametrize("mode", ["Flight", "Teleportation", "Swinging", "Tunneling"])
@pytest.mark.parametrize(
    ("modifiers", "end"),
    [
        ([], 2),
        ([choice("REDUCEDEND", "ZERO")], 0),
        ([choice("REDUCEDEND", "HALFEND")], 1),
        ([choice("INCREASEDEND", "3X")], 6),
        ([choice("CHARGES", "FOUR")], 0),
        ([choice("CHARGES", "FOUR"), choice("COSTSEND", "EVERYPHASE")], 2),
    ],
)
def test_movement_pays_by_the_metre_and_nothing_by_the_phase(mode, modifiers, end):
    match = Match([it(mode.upper(), 20, *modifiers)])
    ((power, paid),) = costs(match.fight.fighter("ann"), mode, 20)
    assert (paid, power.note, match.bar("ann", "END")) == (end, "", 60)
    assert power.charges == 4 * any(each.id == "CHARGES" for each in modifiers)


def test_movement_draws_on_a_reserve_and_takes_room_in_a_multipower():
    slots = [bought("TELEPORTATION", 30, name="Blink", USE_END_RESERVE="Yes"), it("ENERGYBLAST", 6)]
    match = Match([CELL, bought("MULTIPOWER", price=30, parts=slots)])
    assert match.totals("ann").values["TELEPORTATION"] == 0
    match.do("ann", "switch", using="Blink")
    ((power, paid),) = costs(match.fight.fighter("ann"), "Teleportation", 30)
    assert (power.limited.reserve, paid) == ("Cell", 3)
    with pytest.raises(Refusal, match="no room"):
        match.hit()


def test_two_teleportations_do_not_add_up():
    assert (
        built(bought("TELEPORTATION", 5), bought("TELEPORTATION", 20)).totals().values["TELEPORTATION"] == 20
    )


def test_stretching_costs_end_only_while_it_is_used():
    match = Match([it("STRETCHING", 20)])
    assert (match.bar("ann", "END"), match.totals("ann").values["STRETCHING"]) == (60, 0)
    match.do("ann", "switch", using="It")
    assert (match.bar("ann", "END"), match.totals("ann").values["STRETCHING"]) == (58, 20)


def test_shared_charges_and_a_fifth_edition_aid_cost_no_end():
    wand = bought("MULTIPOWER", 0, choice("CHARGES", "FOUR"), price=30, parts=[it("ENERGYBLAST", 2)])
    assert Match([wand]).hit(1, 1).bar("ann", "END") == 60
    match = Match([it("AID", 2, subject="STR")], edition=5).do(
        "ann", "attack", "ann", using="It", faces=[3, 3]
    )
    assert (match.bar("ann", "END"), match.totals("ann").values["STR"]) == (60, 16)


def test_a_power_draws_on_the_reserve_that_it_names():
    laser = it("ENERGYBLAST", 4, USE_END_RESERVE="Yes", notes="Runs on the flywheel")
    match = Match([CELL, CELL.but(name="Flywheel"), laser]).hit(1, 1, 1, 1)
    assert match.fight.fighter("ann").spent == (("reserve:Flywheel", 2),)


def test_two_groups_of_unified_powers_are_drained_apart():
    groups = {"Bolt": "fire", "Flare": "Fire", "Sleet": "ice", "Hail": "ice"}
    powers = [
        bought("RKA", 1, bought("UNIFIEDPOWER", comments=mark), name=name) for name, mark in groups.items()
    ]
    match = Match([it("DRAIN", 1, subject="Bolt")], powers).hit(6)
    assert {name for _, name, _ in match.totals("bob").adjusted} == {"Bolt", "Flare"}


def test_end_that_cannot_be_worked_out_is_asked_for():
    match = Match([it("NEW", 4, choice("COSTSEND", "EVERYPHASE"))])
    assert match.do("ann", "power", using="It", end=7).bar("ann", "END") == 53


def test_increased_maximum_doubles_a_sixth_edition_absorption():
    sponge = bought("ABSORPTION", 5, bought("INCREASEDMAX", 1, price=0.25), option="ENERGY", subject="STR")
    match = Match([it("ENERGYBLAST", 5)], [sponge]).hit(*[2] * 5)
    assert [effect.cap for effect in match.fight.fighter("bob").effects if effect.adjusts] == [20]


def test_a_str_minimum_in_a_custom_modifier():
    axe = it("HKA", 1, bought("MODIFIER", label="STR Min:  13", price=-0.5), adders=["PLUSONEHALFDIE"])
    assert Match([axe], strength=17).hit(1, 1, 1).dice() == ["1½d6"]


@pytest.mark.parametrize(("strength", "noted"), [(20, False), (18, True)])
def test_a_band_for_a_str_minimum_is_noted_only_if_the_number_would_matter(strength, noted):
    (sword,) = built(it("HKA", 1, choice("STRMINIMUM", "1-5")), edition=5, STR=strength).attacks
    assert bool(sword.note) == noted


@pytest.mark.parametrize(
    ("more", "missile"),
    [({"SFX": "Arrows"}, "arrows"), ({"SFX": "Fire"}, "usual"), ({"notes": "An arrow"}, "usual")],
)
def test_what_deflection_takes_an_attack_for(more, missile):
    knife, other = built(it("RKA", 1, "RANGEBASEDONSTR"), it("RKA", 1, **more)).attacks
    assert (knife.missile, other.missile) == ("thrown", missile)


def test_a_summon_brings_the_being_that_it_names():
    assert "thug appears" in Match([it("SUMMON", 50, subject="thug")]).do("ann", "summon", using="It").said


@pytest.mark.parametrize(
    ("piercing", "hardened", "taken"),
    [(1, 0, 19), (2, 0, 19), (1, 1, 14), (2, 1, 19), (2, 2, 14), (3, 2, 19)],
)
def test_each_level_of_hardened_cancels_one_of_armor_piercing(piercing, hardened, taken):
    hide = armor(10, *[bought("HARDENED", hardened)] * bool(hardened))
    match = Match([it("ENERGYBLAST", 4, bought("ARMORPIERCING", piercing))], [hide]).hit(6, 6, 6, 6)
    assert match.lost("bob")[0] == taken


@pytest.mark.parametrize(("defense", "taken"), [("Mental Defense", 4), ("Resistant Mental Defense", 9)])
def test_an_alternate_defense_that_has_to_be_resistant(defense, taken):
    minds = [bought("MENTALDEFENSE", 5), bought("MENTALDEFENSE", 3, "RESISTANT")]
    match = Match([it("ENERGYBLAST", 2, bought("AVAD", subject=defense))], minds).hit(6, 6)
    assert match.lost("bob")[0] == taken


def test_reduced_negation():
    dampers = bought("DAMAGENEGATION", adders=[bought("ENERGY", 3)])
    blast = it("ENERGYBLAST", 4, adders=[bought("REDUCEDNEGATION", 2)])
    assert Match([blast], [dampers]).hit(1, 1, 1).dice() == ["3d6"]


@pytest.mark.parametrize(("adders", "halves"), [(["POSITIONSHIFT"], 2), ([], 1)])
def test_position_shift_gets_up_in_no_time(adders, halves):
    match = Match([bought("FLIGHT", 10, adders=adders)]).set("ann", prone=True).do("ann", "stand")
    assert (match.fight.fighter("ann").prone, match.fight.fighter("ann").halves) == (False, halves)


def test_a_side_effect_of_plain_damage_gets_past_defenses():
    risks = choice("REQUIRESASKILLROLL", "11"), bought("SIDEEFFECTS", comments="2d6 damage")
    match = Match([it("ENERGYBLAST", 4, *risks), armor(10)])
    assert match.do("ann", "attack", "bob", using="It", faces=[*MISS, 6, 3]).lost("ann") == (9, 3)


def test_a_side_effect_on_ocv():
    clumsy = bought("SIDEEFFECTS", 0, "ALWAYSOCCURS", label="Side Effects -1 OCV")
    match = Match([it("ENERGYBLAST", 1, clumsy)]).do("ann", "attack", "bob", using="It", faces=[4, 4, 3])
    assert match.lost("bob") == (0, 0)
    assert "Side effect" not in match.said


@pytest.mark.parametrize("throughout", [True, False])
def test_concentration_throughout_lasts_and_damage_ends_the_power(throughout):
    focus = bought("CONCENTRATION", 0, *["CONTINUOUSCONCENTRATION"] * throughout, option="HALF")
    match = Match([it("ENERGYBLAST", 1)], [bought("DENSITYINCREASE", 1, focus, name="Stone")])
    match.until("bob", 12).do("bob", "switch", using="Stone").until("ann", 6)
    assert ("Concentrating" in match.conditions("bob")) == throughout
    assert bool(match.hit(6).totals("bob").on) != throughout


@pytest.mark.parametrize(
    ("make", "body", "broken"),
    [("FRAGILE", 2, True), ("DURABLE", 6, False), ("DURABLE", 7, True), ("UNBREAKABLE", 9, False)],
)
def test_how_easily_a_focus_breaks(make, body, broken):
    wand = bought("RKA", 1, choice("FOCUS", "OAF", choice("BREAKABILITY", make)))
    match = Match([it("ENERGYBLAST", body)], [wand]).hit(*[3] * body, at_focus=True)
    assert ("is broken" in match.said) == broken


def test_a_power_of_the_other_edition_is_not_free():
    match = Match([it("SUCCOR", 5, subject="STR")]).do("ann", "attack", "ann", using="It", faces=[1] * 5)
    assert match.bar("ann", "END") == 57


def test_flight_with_no_turn_mode():
    assert built(bought("FLIGHT", 20, "NOTURNMODE")).no_turn_mode


def test_the_sheet_shows_what_movement_costs():
    sheet = built(bought("FLIGHT", 20, choice("INCREASEDEND", "3X")))
    assert "×3 END to move" in str(RULEBOOK.appraise(sheet, RULEBOOK.rules_type()).sections)


def test_end_only_to_switch_on_is_paid_once():
    match = Match([it("DENSITYINCREASE", 5, "COSTSENDONLYTOACTIVATE")])
    assert match.bar("ann", "END") == 60
    match.do("ann", "switch", using="It").do("ann", "switch", using="It")
    assert match.bar("ann", "END") == 58
    assert match.until("ann", 6).bar("ann", "END") == 60


def test_a_reserve_in_a_focus_can_be_shot_away():
    cell, laser = CELL.but(modifiers=[choice("FOCUS", "OAF")]), it("RKA", 1, USE_END_RESERVE="Yes")
    match = Match([it("ENERGYBLAST", 4)], [cell, laser]).hit(3, 3, 3, 3, at_focus=True)
    with pytest.raises(Refusal, match="Cell has too little END"):
        match.do("bob", "attack", "ann", using="It")
