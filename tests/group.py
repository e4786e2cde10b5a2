"""A group at a table, playing through the JSON API and the pages, in this process."""

from random import Random

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from herotable.engine.referee import id_for
from herotable.tables import lobby
from herotable.web.access import OWNER_COOKIE, owner_key

BRAWLER = {"name": "Brawler", "abilities": ["Dodge"]}
OGRE = {"name": "Ogre", "points": 30}


def client(**options):
    return Client(headers={"host": "localhost"}, **options)


def owners_browser(**options):
    browser = client(**options)
    browser.cookies[OWNER_COOKIE] = owner_key()
    return browser


class Refused(Exception):
    def __init__(self, status, error, choices=None):
        super().__init__(f"{status} {error}")
        self.choices = choices


class Caller:
    def __init__(self, token, seat=None):
        self.token, self.seat, self.client = token, seat, client()

    def call(self, method, path, body=None, consent=""):
        send = getattr(self.client, method)
        extra = {"data": body or {}, "content_type": "application/json"} if method == "post" else {}
        headers = {"authorization": f"Bearer {self.token}", "herotable-consent": consent}
        reply = send(f"/api/v1/{path}", headers=headers, **extra)
        if reply.status_code >= 400:
            raise Refused(reply.status_code, **reply.json())
        return reply.json() if reply.content else None

    def get(self, path):
        return self.call("get", path)

    def post(self, path, body=None):
        return self.call("post", path, body)


class Seat(Caller):
    @property
    def view(self):
        return self.get("view")

    @property
    def said(self):
        """The log, oldest first."""
        return [line["text"] for line in reversed(self.get("log?limit=1000"))]

    def do(self, verb, consent="", **fields):
        return self.call("post", f"commands/{verb}", {"step": self.view["step"]} | fields, consent)

    def fighter(self, id):
        """By its id or, as a command may name it, by its name."""
        fighters = self.view["fighters"]
        return ({id_for(f["name"]): f for f in fighters} | {f["id"]: f for f in fighters})[id]

    def id(self, name):
        return self.fighter(name)["id"]

    def points(self, id):
        return self.fighter(id)["bars"][0]["value"]

    def attack(self, actor, target, **fields):
        menu = self.get(f"fighters/{actor}/menu")
        move = next(m for m in (*menu["offered"], *menu["refused"]) if m["move"] == "attack")
        return self.do("act", actor=actor, move="attack", using=move["using"], targets=[target], **fields)

    def page(self, path="", **query):
        return self.client.get(f"/s/{self.token}/{path}", query)

    def fetch(self, path):
        reply = self.client.get(f"/api/v1/{path}", headers={"authorization": f"Bearer {self.token}"})
        assert reply.status_code == 200
        return reply.content

    def upload(self, path, file, **fields):
        sent = fields | {"file": SimpleUploadedFile("upload", file)}
        reply = self.client.post(f"/api/v1/{path}", sent, headers={"authorization": f"Bearer {self.token}"})
        assert reply.status_code == 200, reply.text

    def submit(self, path="do", consent="", **form):
        headers = {"hx-request": "true", "herotable-consent": consent}
        return self.client.post(
            f"/s/{self.token}/{path}", {"step": self.view["step"]} | form, headers=headers
        )


def owner():
    return Caller(owner_key())


class Faces:
    """Stands in for the table's random source, with d6 faces."""

    choices = Random.choices

    def __init__(self, faces):
        self.faces = list(faces)

    def random(self):
        return (self.faces.pop(0) - 0.5) / 6


class Group:
    def __init__(self, rulebook="hero8", made=None):
        made = made or owner().post("tables", {"rulebook": rulebook, "name": "Friday"})
        self.id, self.gm = made["id"], Seat(made["token"], "gm")
        self.table = lobby.open_table(self.id)

    @property
    def tv(self):
        return Seat(self.gm.get("tokens")["tv"], "tv")

    def seat(self, name):
        ticket = Caller(self.gm.get("tokens")["invitation"]).post("join", {"name": name})
        return Seat(ticket["token"], ticket["seat"])

    def will_roll(self, *faces):
        self.table.rng = Faces(faces)


def brawl(**ogre):
    """Ann's Brawler, to act, face to face with the GM's Ogre. Bob watches."""
    group = Group()
    group.ann, group.bob = group.seat("Ann"), group.seat("Bob")
    group.ann.do("bring", character=BRAWLER)
    group.gm.do("add-fighters", character=OGRE, **ogre)
    group.will_roll(6, 1)
    group.gm.do("act", actor="GM", move="begin", inputs={"range": 0})
    return group
