import json
import re
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_example_plays_as_shown(run):
    example = re.search(r"```\n(> .*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    turns = [turn.splitlines() for turn in re.split(r"^> ", example, flags=re.MULTILINE)[1:]]
    replies = run("chat", "--json", stdin="\n".join(said for said, *_ in turns)).stdout.splitlines()
    assert len(turns) == 3
    for (_, *shown), reply in zip(turns, replies, strict=True):
        printed = json.loads(reply)["text"].splitlines()
        assert [line for line in printed if line in shown] == [line for line in shown if line != "..."]


def sections_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", ROOT / "models/README.md", *ROOT.glob("docs/**/*.md")]:
        for target, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            found = page.parent / target if target else page
            assert found.exists(), f"{page.name} links to {target}"
            assert not section or section in sections_of(found), f"{page.name} links to {target}#{section}"
