"""Each page's own form, with one thing changed, asks what the command line does."""

import re
from html.parser import HTMLParser

import pytest
import tomli_w
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.test import RequestFactory

from herotable.cli import duel, odds, simulate
from herotable.cli.calculators import question_for
from herotable.engine import registry
from herotable.engine.errors import HerotableError
from herotable.lab.encounter import Encounter
from herotable.lab.questions.attack import Attack
from herotable.lab.questions.calculation import calculator_named
from herotable.tables.consent import UNASKED
from herotable.web import forms
from herotable.web.lab import uploads
from herotable.web.lab.fights import a_fair_pair
from herotable.web.lab.inquiry import Inquiry
from herotable.web.lab.query import Characters, typed
from herotable.web.lab.topics import topics
from tests.group import owners_browser
from tests.lab.test_pages import HTMX, inquiry_at

QUICK = re.compile(r"fight/|duel|attack/hero8|dice/hero8")
PATHS = [
    pytest.param(path, marks=() if QUICK.match(path) else pytest.mark.thorough)
    for path, topic in topics().items()
    if topic.comparable
]
TYPED = {"limit_once": ["Dodge", "Gun: Rifle"], "stun_multiplier": "1d6-1", "great_roll_table": "4, 2"}


class Page(HTMLParser):
    """The form at a link, holding what a browser would send."""

    def __init__(self, link):
        super().__init__()
        self.path, self.fields, self.open = link.partition("?")[0], QueryDict(mutable=True), None
        self.feed(owners_browser().get(link, headers=HTMX).text)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        if tag == "input" and (given.get("type") != "checkbox" or "checked" in given):
            self.fields.appendlist(given["name"], given.get("value") or "")
        elif tag in ("select", "textarea"):
            self.open = tag, given["name"]
            self.fields.setlist(given["name"], [""] * (tag == "textarea"))
        elif tag == "option" and ("selected" in given or not self.fields.getlist(self.open[1])):
            self.fields[self.open[1]] = given["value"]

    def handle_data(self, data):
        if self.open and self.open[0] == "textarea":
            self.fields[self.open[1]] = data

    def handle_endtag(self, tag):
        self.open = self.open if tag in ("option", "optgroup") else None

    def sent(self, changes):
        fields = self.fields.copy()
        for name, value in changes.items():
            assert name in fields
            fields[name] = "\n".join(value) if isinstance(value, list) else str(value)
        return f"{self.path}?{fields.urlencode()}"

    def link(self, changes):
        """Where the form leads, as the page that takes it works that out."""
        request = RequestFactory().get(self.sent(changes))
        topic = topics()[self.path.removeprefix("/lab/").strip("/")]
        inquiry = Inquiry(topic, request.GET, Characters(request))
        inquiry.case.form.check()
        return inquiry.link()

    def asks(self, changes):
        return inquiry_at(self.link(changes)).question


def other_values(rules):
    """Each house rule with each of its other choices, or with a number near its own."""
    for rule in forms.controls(type(rules), rules.model_dump(mode="json")):
        if rule.kind == "number":
            values = [now + 1 if (now := rule.value or 0) < rule.bounds.get("max", 10**9) else now - 1]
        elif rule.name in TYPED:
            values = [TYPED[rule.name]]
        else:
            values = {"toggle": ["true", "false"], "pick": rule.choices}[rule.kind]
        yield from ((rule.name, value) for value in values if value != typed(rule.value))


def command_for(path):
    """The command line's question for a page, as a function of `--rules` and `--rule`."""
    kind, _, key = path.partition("/")
    if kind == "dice":
        calculator = calculator_named(key.replace("/", " "))
        return calculator.rules_type, lambda **flags: question_for(calculator)(**calculator.example, **flags)
    book = registry.rulebook(key or "hero8")
    names = [sheet.name for sheet in a_fair_pair(book)]
    commands = {
        "fight": lambda **flags: simulate.question(names, seed=0, rulebook=key, **flags),
        "attack": lambda **flags: odds.question(*names, rulebook=key, **flags),
        "duel": lambda **flags: duel.question(*names, **flags),
    }
    return book.rules_type, commands[kind]


def outcome(ask, *args, **flags):
    try:
        return ask(*args, **flags)
    except HerotableError:
        return "refused"


@pytest.mark.parametrize("path", PATHS)
def test_every_house_rule_asks_the_same_through_the_form_as_on_the_command_line(path):
    page, (rules_type, command) = Page(f"/lab/{path}/"), command_for(path)
    usual = outcome(command)
    assert outcome(page.asks, {}) == usual != "refused"
    shown = forms.parse(rules_type, forms.read(rules_type, page.fields, "rule."))
    for name, value in other_values(shown):
        flag = f"{name}={','.join(value) if isinstance(value, list) else value}"
        assert outcome(page.asks, {f"rule.{name}": value}) == outcome(command, rule=[flag]) != usual, flag
    for preset in rules_type.presets:
        assert outcome(page.asks, {"rules": preset}) == outcome(command, preset=preset), preset


@pytest.mark.parametrize("path", ["fight/hero8", "duel"])
@pytest.mark.parametrize(("rule", "value"), [("starting_points", 15), ("opening_range", 5)])
def test_a_link_holds_only_the_rule_that_was_changed_and_the_way_back_holds_nothing(path, rule, value):
    page, name = Page(f"/lab/{path}/"), f"rule.{rule}"
    link = owners_browser().get(page.sent({name: value})).url
    assert link == f"/lab/{path}/?{name}={value}#answer"
    assert Page(link).link({name: page.fields[name]}) == f"/lab/{path}/"


@pytest.mark.parametrize("precision", [3, 5])
def test_a_precision_that_was_typed_is_kept_though_it_is_the_usual_one(precision):
    page = Page("/lab/fight/hero8/")
    assert (page.asks({}).precision, page.asks({"precision": precision}).precision) == (None, precision)


def test_a_number_that_was_typed_outlives_a_change_of_rule():
    page = Page("/lab/duel/")
    points = next(name for name in page.fields if re.fullmatch(r"a\..*\.points", name))
    link = Page(page.link({points: 7})).link({"rule.starting_points": 15})
    assert inquiry_at(link).question.set_up()[0].fighters[0].points == 7


def test_the_numbers_shown_are_those_of_the_fight():
    page = Page("/lab/duel/")
    points = next(name for name in page.fields if re.fullmatch(r"a\..*\.points", name))
    for changes in ({points.replace("points", "level"): 3}, {"rule.starting_points": 15}):
        fought = page.asks(changes).set_up()[0].fighters[0].points
        assert Page(page.sent(changes)).fields[points] == str(fought) != page.fields[points]


def test_a_modifier_left_alone_follows_the_attacker():
    """Each Move By starts at its own fighter's speed."""
    book = registry.rulebook("hero")
    page, speeds = Page("/lab/attack/hero/?move=Move By"), set()
    for hero in book.heroes()[:4]:
        asked = page.asks({"a": f"ready:{hero.name}"}).action
        assert asked == Attack.of(Encounter.of(hero, a_fair_pair(book)[1]), "Move By").action
        speeds.add(asked.inputs["velocity"])
    assert len(speeds) > 1


def test_an_encounter_file_brings_a_rule_that_is_a_list():
    sides = [{"fighters": [sheet.name]} for sheet in a_fair_pair(registry.rulebook("hero8"))]
    limits = {"limit_once": TYPED["limit_once"]}
    file = tomli_w.dumps({"rulebook": "hero8", "house_rules": limits, "side": sides})
    link = uploads.link_to([SimpleUploadedFile("docks.toml", file.encode())], UNASKED)
    assert list(inquiry_at(link).question.fight.rules.limit_once) == limits["limit_once"]
