import json
import re
from itertools import pairwise
from pathlib import Path

ROOT = Path(__file__).parent.parent


def test_the_example_plays_as_shown(run):
    example = re.search(r"```\n(.*?)```", (ROOT / "README.md").read_text("utf-8"), re.DOTALL)[1]
    lines = [re.split(r"  +", line, maxsplit=1) for line in example.splitlines()]
    said = ["Assistant, we roll our own dice", *("\t".join(each) for each in lines if each[0] != "Assistant")]
    replies = run("hear", "--text", "--json", stdin="\n".join(said)).stdout.splitlines()[1:]
    spoken = [json.loads(reply)["spoken"] for reply in replies]
    shown = [
        words if after == "Assistant" else ""
        for (who, _), (after, words) in pairwise([*lines, ("", "")])
        if who != "Assistant"
    ]
    assert len(spoken) == 6
    for voice, words in zip(spoken, shown, strict=True):
        assert voice.startswith(words[:-3]) if words.endswith("...") else voice == words


def sections_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings]


def test_every_link_in_the_manual_leads_somewhere():
    for page in [ROOT / "README.md", ROOT / "models/README.md", *ROOT.glob("docs/**/*.md")]:
        for target, section in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", page.read_text("utf-8")):
            found = page.parent / target if target else page
            assert found.exists(), f"{page.name} links to {target}"
            assert not section or section in sections_of(found), f"{page.name} links to {target}#{section}"
