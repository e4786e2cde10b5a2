"""A bot that joins a table, brings a hero, and plays it: the first move at a foe, and yes to everything.

python examples/bot.py http://127.0.0.1:8708/join/INVITATION/ "Captain Girder"
"""

import json
import sys
from urllib.error import HTTPError
from urllib.request import Request, urlopen


def call(server, token, path, body=None):
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    return urlopen(Request(f"{server}/api/v1/{path}", body and json.dumps(body).encode(), headers))


def next_command(view):
    if question := view["question"]:
        return "answer", {"choice": list(question["choices"])[-1]}
    for menu in view["menus"]:
        if menu["acting"]:
            side = next(fighter["side"] for fighter in view["fighters"] if fighter["id"] == menu["actor"])
            foes = {f["id"] for f in view["fighters"] if f["side"] != side and not f["out"]}
            aimed = [(move, [foe]) for move in menu["offered"] for foe in move["targets"] if foe in foes]
            move, targets = aimed[0] if aimed else (menu["offered"][0], menu["offered"][0]["targets"][:1])
            return "act", {
                "actor": menu["actor"],
                "move": move["move"],
                "using": move["using"],
                "targets": targets,
            }
    return None


def main(invitation_link, character):
    server, _, invitation = invitation_link.rstrip("/").partition("/join/")
    token = json.load(call(server, invitation, "join", {"name": "Bot"}))["token"]
    step = json.load(call(server, token, "view"))["step"]
    call(server, token, "commands/bring", {"step": step, "character": character})
    print("Seated.", flush=True)

    for line in call(server, token, "stream"):
        if not line.startswith(b"data: ") or not (view := json.loads(line[6:])):
            continue
        if view["over"]:
            print(f"The winner is {view['winner'] or 'nobody'}.")
            return
        if command := next_command(view):
            verb, fields = command
            try:
                call(server, token, f"commands/{verb}", {"step": view["step"], **fields})
            except HTTPError as error:
                if error.code != 409:  # The table moved on first, and the stream will say how.
                    sys.exit(json.load(error)["error"])


if __name__ == "__main__":
    main(*sys.argv[1:])
