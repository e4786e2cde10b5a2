"""Using the builder's pages as its script does, by the labels of their controls."""

import re
from html import unescape

from herotable.rulebooks.hero.rulebook import RULEBOOK as HERO


class Bench:
    def __init__(self, browser, url, rules=None):
        self.browser, self.url, self.rules = browser, url, rules
        self.draw(browser.get(url))

    def draw(self, reply):
        assert reply.status_code == 200, reply.text
        self.html = reply.text
        self.text = " ".join(unescape(re.sub(r"<[^>]*>", " ", reply.text)).split())
        hidden = re.findall(r'<input type="hidden" name="(\w+)" value="([^"]*)"', reply.text)
        self.form = {name: unescape(value) for name, value in hidden}
        return self

    def post(self, consent="", **fields):
        headers = {"hx-request": "true", "herotable-consent": consent}
        return self.browser.post(self.url, self.form | fields, headers=headers)

    def go(self, at):
        return self.draw(self.post(at=at))

    def _row(self, label):
        rows = re.findall(r"<li .*?</li>", self.html, re.S)
        return next(row for row in rows if f"<b>{label}" in unescape(row))

    def use(self, label, value=""):
        """A choice goes by the start of its words."""
        row = self._row(label)
        if link := re.search(r'data-go="([^"]*)"', row):
            return self.go(link[1])
        if choices := self.choices(label):
            value = next(key for words, key in choices.items() if words.startswith(value))
        return self.draw(self.post(use=unescape(re.search(r'data-use="([^"]*)"', row)[1]), value=value))

    def choices(self, label):
        found = re.findall(r'<option value="([^"]*)"[^>]*>([^<]*)', self._row(label))
        return {unescape(words): unescape(value) for value, words in found}

    def buy(self, label, section="powers"):
        return self.go(f"{section}.+").use(f"{label}</b>", "true")

    def modify(self, label):
        return self.use("Add an advantage").use(label)

    @property
    def sheet(self):
        work = HERO.builder.work_type.model_validate_json(self.form["work"])
        return HERO.builder.finished(work.but(name=work.name or "Zap"), None)

    def save(self, consent=""):
        return self.post(consent, edit="save")
