"""The lab's pages, in this process. One real worker answers the questions that are waited for."""

import html
import re
import time
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import RequestFactory

from herotable.engine import registry
from herotable.lab.examples import EXAMPLES
from herotable.tables import library
from herotable.web.lab import jobs, views
from herotable.web.lab.inquiry import Inquiry, example_link
from herotable.web.lab.query import Characters
from herotable.web.lab.topics import topics
from herotable.web.lab.worker import Answer
from tests.group import Group, brawl, client, owners_browser
from tests.lab.cast import hero8, roughly

HTMX = {"hx-request": "true"}
ENDLESS = "/lab/fight/hero8/?fights=100000000"


@pytest.fixture(scope="module")
def workshop():
    opened = jobs.Workshop()
    yield opened
    opened.close()


@pytest.fixture
def owner(workshop, monkeypatch):
    monkeypatch.setattr(views, "WORKSHOP", workshop)
    return owners_browser()


@pytest.fixture
def asked(owner, monkeypatch):
    """The questions that pages put, of which none is started."""
    questions = []

    def submit(question, title, link):
        questions.append(question)
        return jobs.Job("job", title, link)

    monkeypatch.setattr(views.WORKSHOP, "submit", submit)
    return questions


def job_of(page):
    return re.search(r"/lab/answers/\w+/", page.text)[0]


def finished(browser, job):
    for _ in range(1200):
        if "<progress" not in (text := browser.get(job).text):
            return text
        time.sleep(0.1)
    pytest.fail("The lab never answered.")


def inquiry_at(link):
    request = RequestFactory().get(link)
    return Inquiry(topics()[request.path.removeprefix("/lab/").strip("/")], request.GET, Characters(request))


def sent(browser, path, **form):
    """Where a form leads."""
    return browser.get(path, {"sent": ""} | form).url.removesuffix("#answer")


def test_every_page_of_the_lab_opens_with_a_question(owner, asked, monkeypatch):
    monkeypatch.setattr(views.WORKSHOP, "warm_up", lambda: None)
    links = {html.unescape(link) for link in re.findall(r'href="(/lab/[^"]+)"', owner.get("/lab/").text)}
    assert {f"/lab/{path}/" for path in topics() if path.startswith(("dice", "report", "duel"))} <= links
    links |= {f"/lab/{path}/" for path in topics()}
    for link in links:
        assert owner.get(link).status_code == 200, link
    assert len(asked) == len(links)


def test_an_answer_has_charts_a_csv_file_and_a_link(owner):
    job = job_of(owner.get("/lab/dice/hero/attack/?ocv=7"))
    answer = finished(owner, job)
    assert "62.50%" in answer
    assert 'value="http://localhost/lab/dice/hero/attack/?ocv=7"' in answer
    assert "Hit,0.625,5 in 8" in owner.get(f"{job}tables.csv").text
    assert owner.get(f"{job}chart-0.svg").text != owner.get(f"{job}chart-0.svg?narrow").text
    assert owner.get(f"{job}chart-9.svg").status_code == 404


def test_a_library_character_can_be_asked_about_and_its_name_stays_text(owner):
    id = library.keep(registry.rulebook("hero8"), hero8("<b>Zed</b>"))
    link = f"/lab/attack/hero8/?a=library:{id}&within=1"
    page = owner.get(link)
    assert "&lt;b&gt;Zed&lt;/b&gt; against" in (answer := finished(owner, job_of(page)))
    assert "<b>Zed" not in page.text + answer
    library.discard(id)
    assert "a character that is not here" in owner.get(link).text


def test_a_form_leads_to_a_link_of_only_what_was_changed(owner):
    form = {"dice": "12d6", "resistant": " 9", "con": "", "killing": ["false", "true"], "rule.trip": "true"}
    link = sent(owner, "/lab/dice/hero/damage/", **form, sent="6e", rules="6e")
    assert link == "/lab/dice/hero/damage/?killing=true&resistant=9&con="
    calculator = inquiry_at(link).question.calculator
    assert (calculator.killing, calculator.resistant, calculator.con) == (True, 9, None)


def test_another_set_of_rules_resets_the_house_rules(owner):
    form = {"rules": "5e", "rule.stun_multiplier": "3"}
    assert sent(owner, "/lab/dice/hero/damage/", **form, sent="6e").endswith("?rules=5e")
    rules = inquiry_at(sent(owner, "/lab/dice/hero/damage/", **form, sent="5e")).question.rules
    assert rules == type(rules).choose("5e", {"stun_multiplier": "3"})


def test_another_attacker_brings_its_own_moves(owner):
    form = {"sent": "6e", "a": "ready:Emberwake", "move": "Ground Slam"}
    reshaped = owner.get("/lab/attack/hero/", form, headers=HTMX).text
    assert reshaped.lstrip().startswith("<form")
    assert "Fire Bolt" in reshaped
    assert "Ground Slam" not in reshaped


def test_a_decision_can_be_answered_in_the_form():
    def power_spent(answer):
        question = inquiry_at(f"/lab/attack/openhero/?within=0&plain=true&answer.after_hit={answer}").question
        return question.answer().measures["Own POWER lost"].figure.value

    assert power_spent("overcharge") > power_spent("no")


def test_a_kept_case_is_compared_with_the_next_and_can_be_dropped(owner):
    kept = sent(owner, "/lab/dice/hero8/roll/", dice="4", keep="1")
    assert inquiry_at(kept).question.calculator.dice == 4
    both = inquiry_at(
        sent(owner, "/lab/dice/hero8/roll/", **dict(parse_qsl(urlsplit(kept).query)) | {"dice": "6"})
    )
    assert list(both.question.cases) == ["Dice: 4", "Dice: 6"]
    assert both.link(drop=both.beside[0]) == "/lab/dice/hero8/roll/?dice=6"


def test_the_number_of_opponents_can_be_swept():
    question = inquiry_at(
        "/lab/fight/hero8/?b1=ready:Thug&sweep=b1.count&sweep.from=2&sweep.to=6&sweep.step=2"
    ).question
    assert question.swept == "Number of Thug"
    assert [len(q.fight.fighters) for q in next(iter(question.cases.values()))] == [3, 5, 7]


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda example: example.name)
def test_an_examples_link_asks_what_its_command_does(example):
    assert inquiry_at(example_link(example)).question.cases == example.comparison().cases


@pytest.mark.parametrize(
    ("link", "cause"),
    [
        ("dice/hero/damage/?dice=lots", "dice"),
        ("dice/hero/damage/?rules=7e", "Rules cannot be"),
        ("dice/hero/damage/?rule.stun_multiplier=x", "STUN multiplier"),
        ("dice/hero8/roll/?sweep=dice&sweep.from=1", "at 1: Dice: must be at least 3"),
        ("dice/hero8/roll/?sweep=dice&sweep.to=999", "at most 60"),
        ("dice/hero8/roll/?beside=report/beads", "cannot answer"),
        (f"dice/hero8/roll/?{urlencode({'beside': 'dice/hero8/roll?dice=1'})}", "Dice: must be at least 3"),
        ("fight/hero8/?fights=many", "Fights must be a whole number"),
        ("fight/hero8/?a1.count=99&b1.count=99", "at most 100"),
        ("fight/hero8/?a1=", "cannot be"),
        ("attack/hero8/?move=Tickle", "Move cannot be"),
        ("duel/?first=c", "cannot be"),
    ],
)
def test_a_faulty_link_names_the_cause_and_starts_nothing(owner, asked, link, cause):
    page = owner.get(f"/lab/{link}")
    assert (page.status_code, asked) == (400, [])
    assert cause in re.search(r'<p class="warning".*|That did not work</h1>\s*.*', page.text)[0]


def lab_link(group):
    """As the GM's panel gives it. Their browser is then known there."""
    return re.search(r'href="(/lab/table/[^"]*)"', group.gm.page("more").text)[1]


def test_the_lab_is_the_owners_and_a_tables_page_its_gms(asked):
    group = brawl()
    assert [client().get(path).status_code for path in ("/lab/", "/lab/duel/")] == [403, 403]
    keys = (group.ann.token, group.tv.token, "nonsense", f"{group.id}.{'0' * 32}", f"999999.{'0' * 32}")
    assert [client().get(f"/lab/table/{key}/").status_code for key in keys] == [403, 403, 404, 404, 404]
    assert "/lab/table/" not in group.ann.page("more").text
    bookmarked = client().get(f"/lab/table/{group.gm.token}/?fights=5", follow=True)
    assert bookmarked.redirect_chain == [(f"{lab_link(group)}?fights=5", 302)]
    assert [question.fight for question in asked] == [group.table.now.state.fight]


def test_a_tables_link_opens_only_the_lab_and_is_replaced_with_the_gms(owner):
    group = brawl()
    link = lab_link(group)
    page = client().get(f"{link}?fights=5")
    answer = finished(client(), job_of(page))
    assert "of fights go to" in answer
    assert group.gm.token not in f"{link} {page.text} {page.cookies} {answer}"
    assert client().get(link.replace("/lab/table/", "/s/")).status_code == 404
    assert client().post(link).status_code == 403
    group.gm.post("tokens/gm/reissue")
    assert client().get(link).status_code == 404


def test_the_party_can_be_tried_against_a_prepared_encounter(asked):
    group = brawl()
    group.gm.do("prepare-encounter", name="Docks")
    group.gm.do("add-to-encounter", encounter="Docks", character="Thug", count=2)
    client().get(lab_link(group), {"encounter": "Docks", "fights": 5})
    assert [fighter["name"] for fighter in asked[0].answer().facts["fighters"]] == [
        "Brawler",
        "Thug",
        "Thug 2",
    ]


def test_an_empty_table_has_no_fight_to_weigh(asked):
    assert "at least two sides" in client().get(lab_link(Group())).text


def test_a_question_can_be_cancelled_and_too_many_are_refused(owner, workshop, monkeypatch):
    monkeypatch.setattr(jobs, "MOST_UNFINISHED", 1)
    job = job_of(owner.get(ENDLESS))
    assert job_of(owner.get(ENDLESS)) == job
    assert "The lab is busy" in owner.get(f"{ENDLESS}&seed=1").text
    assert "Cancelled." in owner.post(f"{job}cancel/").text
    assert not workshop.unfinished()
    assert owner.get(f"{job}tables.csv").status_code == 404


def test_only_numbers_and_dice_are_offered_for_a_sweep():
    choices = re.search(
        r'<select[^>]*name="sweep".*?</select>', owners_browser().get("/lab/fight/hero/").text, re.S
    )[0]
    assert ("Number of" in choices, "3d6 or beads" in choices) == (True, False)


def test_a_sweep_follows_a_fighter_into_another_row_and_names_its_matchup():
    kept = "fight/hero8?b1=ready:Thug"
    query = {"b2": "ready:Thug", "sweep": "b2.count", "sweep.to": 3, "beside": kept}
    question = inquiry_at(f"/lab/fight/hero8/?{urlencode(query)}").question
    sizes = [[len(one.fight.fighters) for one in case] for case in question.cases.values()]
    assert sizes == [[2, 3, 4], [3, 4, 5]]
    assert "Captain Girder against Thug" in question.title


def test_a_case_with_nothing_to_sweep_says_so():
    query = {"sweep": "ocv", "beside": "dice/hero8/roll?dice=4"}
    assert next(iter(inquiry_at(f"/lab/dice/hero/attack/?{urlencode(query)}").question.cases)).endswith(
        "(not swept)"
    )


def test_a_name_typed_for_a_kept_case_goes_to_that_case():
    query = {"dice": 4, "label": "Four", "beside": "dice/hero8/roll?dice=4"}
    onward = inquiry_at(f"/lab/dice/hero8/roll/?{urlencode(query)}").link().replace("?dice=4", "?dice=5", 1)
    assert list(inquiry_at(onward).cases) == ["Four", "Dice: 5"]


def test_long_labels_keep_the_ends_that_tell_them_apart():
    same = "dice=9d6&defense=11&resistant=12&con=13&armor_piercing=true&penetrating=true&hardened=true"
    query = [("beside", "dice/hero/damage?dice=1d6"), ("beside", f"dice/hero/damage?{same}&reduction=25")]
    labels = list(inquiry_at(f"/lab/dice/hero/damage/?{same}&reduction=50&{urlencode(query)}").cases)
    assert [label[-2:] for label in labels[1:]] == ["25", "50"]


def test_a_pulled_punch_is_given_its_amount(owner, asked):
    assert "How far to pull" not in owner.get("/lab/attack/openhero/?move=Punch").text
    assert "How far to pull" in owner.get("/lab/attack/openhero/?move=Punch&answer.after_hit=pull").text


def advised(monkeypatch, browser, link):
    """Ask for advice, answered in this process, and give what takes its first option."""
    roughly(monkeypatch)
    kept = []

    def submit(question, title, link):
        kept.append(jobs.Job("job", title, link, answer=Answer(question.answer(), ())))
        return kept[0]

    monkeypatch.setattr(views.WORKSHOP, "submit", submit)
    monkeypatch.setattr(views.WORKSHOP, "watch", lambda id: kept[0])
    page = browser.get(f"{link}&policy=attack&fights=15").text
    assert ">Apply<" in page, kept[0].answer.findings.blocks[0]
    option = kept[0].answer.findings.lead.options[0]
    return option, lambda path=link: browser.post(
        path.partition("?")[0], {"job": "job", "option": option.key}
    )


def test_advice_is_applied_to_the_form(owner, monkeypatch):
    link = (
        "/lab/fight/hero8/?a1=ready:Thug&b1=ready:Lookout&b3=ready:Thug&b3.count=2&b3.thug.points=2&goal=easy"
    )
    option, apply = advised(monkeypatch, owner, link)
    assert [g[1:] for g in inquiry_at(apply().url.removesuffix("#answer")).question.lineup.groups] == [
        g[1:] for g in option.groups if g.number
    ]


@pytest.mark.parametrize("which", ["", "Docks"])
def test_advice_is_applied_once_to_the_table_that_asked(owner, monkeypatch, which):
    group = Group()
    group.gm.do("add-fighters", character={"name": "Kid", "points": 14}, party=True)
    group.gm.do("add-fighters", character="Thug", count=4, hidden=True)
    group.gm.do("prepare-encounter", name="Docks")
    group.gm.do("add-to-encounter", encounter="Docks", character="Thug", count=4)
    link = f"{lab_link(group)}?encounter={which}&goal=easy"
    option, apply = advised(monkeypatch, group.gm.client, link)
    assert apply(lab_link(Group())).status_code == 403
    assert "applied=1" in apply().url
    assert "has changed since" in apply().text
    state, (wanted,) = group.table.now.state, option.groups
    prepared = [r.sheet for r in state.encounters[0].recruits for _ in range(r.number)]
    fielded = [fighter.sheet for fighter in state.fight.fighters[1:]]
    changed, other = (prepared, fielded) if which else (fielded, prepared)
    assert [wanted.sheet] * wanted.number == changed != other


def test_a_prepared_encounter_is_played_on_its_map(asked):
    group = Group("openhero")
    group.gm.do("add-fighters", character="Keystone", party=True)
    group.gm.do("prepare-encounter", name="Heist")
    group.gm.do("add-to-encounter", encounter="Heist", character="Hired Goon")
    group.gm.do("set-map", encounter="Heist", map="bank")
    client().get(lab_link(group), {"encounter": "Heist"})
    assert "on the map" in asked[0].title


def test_a_sheets_number_can_be_swept_among_three_sides():
    link = (
        "/lab/fight/hero/?b1=ready:Agent&c1=ready:Thug&sweep=b1.agent.attacks.1.dice&sweep.from=6&sweep.to=7"
    )
    question = inquiry_at(link).question
    (steps,) = question.cases.values()
    assert question.swept.startswith("Agent’s ")
    assert [(len(q.sides), q.fight.fighters[1].sheet.attacks[0].dice) for q in steps] == [
        (3, "6d6"),
        (3, "7d6"),
    ]


def test_an_encounter_file_opens_with_the_sheets_sent_beside_it(owner):
    plan = b"""[house_rules]\ncalled_shots = "off"\n[begin]\nrange = 2
        [[side]]\nname = "Us"\nfighters = "party/zed.toml"
        [[side]]\nfighters = ["2 x Thug", "Lookout"]\n[[side]]\nfighters = "Bouncer"\n"""

    def send(**files):
        sent = [SimpleUploadedFile(f"{name}.toml", data) for name, data in files.items()]
        return owner.post("/lab/encounter/", {"files": sent})

    assert "needs zed.toml" in send(ambush=plan).text
    link = send(zed=b'rulebook = "hero8"\nname = "Zed"', ambush=plan).url
    assert send(zed=b'rulebook = "hero8"\nname = "Zed"', ambush=plan).url == link
    request = RequestFactory().get(link, headers={"cookie": owner.cookies.output(header="", sep=";")})
    asked = Inquiry(topics()["fight/hero8"], request.GET, Characters(request)).question
    assert [fighter.name for fighter in asked.fight.fighters] == [
        "Zed",
        "Thug",
        "Thug 2",
        "Lookout",
        "Bouncer",
    ]
    assert (asked.sides[0], asked.opening.inputs["range"], asked.fight.rules.called_shots) == ("Us", 2, "off")
    assert client().post("/lab/encounter/").status_code == 403
