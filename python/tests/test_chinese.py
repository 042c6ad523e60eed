"""The table of Chinese has every phrase that the playground or the contest commands can show."""

import json
import re
from html.parser import HTMLParser

RUST = [
    "ignatius/src/model/**/*.rs",
    "ignatius/src/planner/checks.rs",
    "ignatius-maps/src/**/*.rs",
    "ignatius-judge/src/**/*.rs",
    "ignatius-web/src/*.rs",
    "ignatius-cli/src/finding.rs",
    "ignatius-cli/src/commands/stress.rs",
]
# No page writes these files, and these others hold the words of outside standards.
LEFT_OUT = re.compile(r"/output/|/crs/(?!datum)")
# What comes before a string that is no phrase for a user, or is the judge's own.
NO_PHRASE = re.compile(
    r"(format!\(|expect\(|\b(about|none|reason|after_help|doc) ?[:=]|concat!\(|split\(|contains\("
    r"|\.of\(|(TIME_\w+|NO_ROUTE): &str =|\br#?)\s*$"
)
STRING = re.compile(r"""//[^\n]*|r\#".*?"\#|'(?:[^'\\]|\\.)'|"((?:[^"\\]|\\.)*)\"""", re.S)


def rust_phrases(text):
    for found in STRING.finditer(text := text.split("#[cfg(test)]")[0]):
        phrase = re.sub(r"\\\n\s*", "", found[1] or "").replace('\\"', '"')
        before = text[max(found.start() - 40, 0) : found.start()]
        is_template = re.search(r"message!\(\s*$", before)
        is_words = re.search(r"[A-Za-z`]{2}[,:]? .*[a-z]{2}|^\w+ [a-z]{2}", phrase)
        if is_template or (is_words and phrase[0] not in "-+" and not NO_PHRASE.search(before)):
            yield phrase


class PageText(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.phrases, self.kept_in = [], None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        is_kept = tag in ("script", "noscript", "title", "style") or "translate" in attributes
        self.kept_in = self.kept_in or (tag if is_kept else None)
        for name in "aria-label", "placeholder":
            self.handle_data(attributes.get(name, ""))

    def handle_endtag(self, tag):
        self.kept_in = None if tag == self.kept_in else self.kept_in

    def handle_data(self, data):
        if not self.kept_in and re.search("[a-zA-Z]{2}", data) and "{{" not in data:
            self.phrases.append(data.strip())


def phrases(root):
    replay = root / "crates/ignatius-draw/src/replay"
    for pattern in RUST:
        for path in sorted(root.glob(f"crates/{pattern}")):
            yield from () if LEFT_OUT.search(path.as_posix()) else rust_phrases(path.read_text())
    for path in sorted([*root.glob("web/*.js"), *replay.glob("*.js")]):
        yield from re.findall(r'\bt\("(.*?)"[,)]', path.read_text())
    for path in root / "web/page.html", replay / "stage.html", replay / "readings.html":
        yield from PageText(path.read_text()).phrases


def table(root):
    return json.loads((root / "crates/ignatius-cli/src/chinese.json").read_text())


def test_every_phrase_is_in_the_table(root):
    wanted = set(phrases(root))
    assert len(wanted) > 700
    assert sorted(wanted - set(table(root))) == []


def test_each_entry_is_in_use_and_has_the_values_of_its_phrase(root):
    files = [*root.glob("crates/*/src/**/*.rs"), *root.glob("web/*.js")]
    sources, wanted = "".join(path.read_text() for path in files), set(phrases(root))
    for english, chinese in table(root).items():
        assert english in wanted or f'"{english}"' in sources
        assert set(re.findall(r"\{\w+\}", english)) == set(re.findall(r"\{\w+\}", chinese))
