"""A campaign with one of everything that a table keeps, made through the API, and all that it reads back."""

from herotable.engine import registry
from tests.tables.map_files import picture, text

WRITE_UP = """Marsh Light
Val Char Cost
15 STR 5
18 DEX 16
5 SPD 30
Powers
50 Foxfire: Blast 10d6
Skills
3 Stealth 13-
"""


def furnish(gm, ann):
    """Each seat can `do`, `get` and `post`, and the GM's can `upload`. Ann is left with a roll to make."""
    book = registry.rulebook(gm.get("view")["rulebook"])
    hero = ann.post("write-ups", {"text": WRITE_UP})["character"] if book.write_ups else book.heroes()[0].name
    ann.do("bring", character=hero, portrait=text(picture(colour="green")))
    gm.upload("handouts", picture(), name="The docks", text="Fog, and a bell.")
    gm.upload("handouts", picture(colour="black"), name="The traitor")
    gm.do("prepare-handout", name="A letter", text="Come alone.")
    gm.do("set-scene", handout="The docks")
    gm.do("show-handout", handout="A letter", to=ann.seat)
    gm.do("prepare-encounter", name="Ambush", notes="At dawn")
    gm.do("add-to-encounter", encounter="Ambush", character=book.opponents()[0].name, count=2)
    if book.map_rules:
        gm.do("set-map", map="bank", encounter="Ambush")
        gm.do("draw-wall", x1=2, y1=20, x2=6, y2=20, door=True, encounter="Ambush")
    if book.map_rules and book.map_rules.thing_kinds:
        gm.do("add-thing", kind="car", place="4,5", encounter="Ambush")
        gm.do("prepare-encounter", name="Office")
        gm.do("furnish-encounter", encounter="Office", kind="desk")
    if book.builder:
        gm.do("award-experience", points=8, reason="the docks")
        buy_a_die(ann)
        approve(gm)
        buy_a_die(ann)
        gm.do("act", actor="GM", move="time", inputs={"count": 2, "unit": "day"})
    gm.do("keep-recap", text="Last time, the bell rang.")
    if checks := gm.get("checks")["checks"]:
        gm.do("ask-roll", check=checks[0]["name"])


def buy_a_die(player):
    hero = player.get("experience")[0]["fighter"]
    sheet = player.get(f"fighters/{hero}/sheet")
    sheet["build"]["powers"][0]["levels"] += 1
    player.do("set-sheet", fighter=hero, character=sheet)


def approve(gm):
    hero = gm.get("experience")[0]
    gm.do("approve-change", fighter=hero["fighter"], proposal=hero["proposal"]["id"])


def kept(gm):
    """All that the GM can read besides the view and the log. The seat can `fetch` a path's bytes."""
    found = {path: gm.get(path) for path in ("handouts", "experience", "encounters", "journal")}
    fighters = gm.get("view")["fighters"]
    found["sheets"] = [gm.get(f"fighters/{fighter['id']}/sheet") for fighter in fighters]
    if registry.rulebook(gm.get("view")["rulebook"]).map_rules:
        found["ambush"] = gm.get("map/ground?encounter=Ambush")
    digests = [*(handout["picture"] for handout in found["handouts"]), *(f["portrait"] for f in fighters)]
    return found | {"pictures": {d: text(gm.fetch(f"pictures/{d}")) for d in digests if d}}
