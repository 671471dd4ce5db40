"""The night's write-up: what an MC would send to the players."""

import re
from xml.etree import ElementTree

import pytest

from assistant.audio.overhearing.recorded import hear_lines
from assistant.conversation.writeup import story
from assistant.conversation.writeup.page import page

NIGHT = [
    "note for the story that the Prince is missing",
    "Ada feeds, rolled eight",
    "pick one",
    "pick five",
    "Bram hunts, rolled two",
    "reroll, rolled nine",
    "skip",
    "start a four segment clock called Masquerade",
    "tick Masquerade two",
    "Ada owes Walter a debt for the alibi",
    "Ada gains the conviction never harm a child, with the touchstone Mrs Okoro",
    "new scene",
    "add a foe called Conrad",
    "note that Conrad is the killer",
    "Corvin gains the condition cursed in secret",
    "Corvin owes Conrad a debt",
    "Bram takes six aggravated harm",
    "Corvin gains four hunger",
    "the coterie sleeps",
    "yes, yes, yes",
]


@pytest.fixture
def played(mc):
    mc(*NIGHT)
    return mc


def sections(text):
    return dict(part.split("\n\n", 1) for part in text.split("\n## ")[1:])


def test_it_tells_each_scene_and_what_stands_with_no_dice_prompt_or_secret(played):
    reply = played("write up the night")
    told = sections(reply.text)
    assert list(told) == ["Scene 1", "Scene 2", "Dawn", "Turning points", "Debts", "Still open", "The sheets"]
    assert told["Scene 1"].startswith(
        "- The Prince is missing.\n- Ada's Feed succeeds, at a cost. They get home"
    )
    assert ("Bram's Hunt succeeds" in told["Scene 1"], "fails" in reply.text) == (True, False)
    assert ("Final Death" in told["Turning points"], "Corvin is in Frenzy" in told["Turning points"]) == (
        True,
        True,
    )
    assert told["Debts"].strip() == "- Ada owes Walter a Debt, for the alibi."
    assert "Masquerade: 2 of 4" in told["Still open"]
    assert re.search(r"\| Ada \|.* 2 \(\+2\) \|", told["The sheets"])  # the XP of three reflections
    assert not re.search("Conrad|cursed|Dice|choose|MC", reply.text)
    assert len(reply.spoken.split()) < 20


def test_the_dawn_belongs_to_the_night_that_it_ends(played, run):
    played("Ada stays chill, rolled ten")
    first, second = (run("--campaign", played.path, "log", "--night", night).stdout for night in (1, 2))
    assert "The coterie sleeps" in sections(first)["Dawn"] and "XP up to 2" in sections(first)["Dawn"]
    assert ("sleeps" in second, "XP" in second, "Stay Chill" in second) == (False, False, True)


def test_an_earlier_night_is_written_up_as_it_stood(played, run):
    then = run("--campaign", played.path, "log", "--story").stdout
    played("Ada gains one hunger", "Ada settles her debt to Walter")
    assert run("--campaign", played.path, "log", "--story", "--night", 1).stdout == then
    played("new night", "Ada marks a stain")
    assert run("--campaign", played.path, "log", "--story", "--night", 1).stdout == then
    assert "no night 9" in run("--campaign", played.path, "log", "--story", "--night", 9).stderr


def test_the_chart_follows_each_characters_hunger_and_the_map_has_debts_and_touchstones(played):
    written = story.of_night(played.table.campaign, played.table.pack)
    # Ada's partial Feed slakes 1, Bram's messy miss is rerolled, and the sleep costs the living 1.
    assert written.chart.levels == {"Ada": [3, 2, 2, 3], "Bram": [1, 1, 1, 1], "Corvin": [1, 1, 5, 5]}
    assert [tie[:3] for tie in written.ties] == [
        ("Ada", "Walter", "Debt"),
        ("Ada", "Mrs Okoro", "Touchstone"),
    ]


def test_the_page_needs_nothing_else_and_keeps_text_as_text(played):
    played("undo two", "note for the story that <script>alert(1)</script>", 'Ada owes <b>"Al" a debt')
    html = page(story.of_night(played.table.campaign, played.table.pack))
    assert not re.search(r"<script|<b>|<link|<img|https?:|Conrad|cursed", html)
    pictures = [ElementTree.fromstring(each) for each in re.findall("<svg.*?</svg>", html)]
    assert ["Ada" in "".join(each.itertext()) for each in pictures] == [True, True]


def test_what_waited_for_a_foe_is_in_the_story_once_they_are_revealed(mc):
    mc("add a foe called Conrad with a chainsaw", "Conrad hits Ada", "Conrad hits Ada")
    assert "Ada takes" not in mc("write up the night").text
    told = sections(mc("reveal Conrad", "write up the night").text)["Scene 1"]
    assert (told.count("Ada takes 4 Harm"), told.count("Torpor")) == (1, 1)


@pytest.mark.parametrize("slots", [{"drop": True}, {"keep": True, "secret": True}])
def test_a_note_that_is_forgotten_or_made_private_leaves_the_log_and_the_story(mc, run, slots):
    mc("note for the story that the harpy lies")
    assert "harpy" in run("--campaign", mc.path, "log").stdout
    mc.table.do([("note", {"text": "the harpy lies", **slots})], "a tap")
    for options in ([], ["--all"], ["--story"]):
        assert "harpy" not in run("--campaign", mc.path, "log", *options).stdout


def test_a_campaign_with_no_night_played_says_so(run):
    assert "Nothing has happened yet" in run("--campaign", "new.db", "log", "--story").stdout
    assert run("--campaign", "new.db", "log", "--story", "--secrets").returncode == 2


CLAWS = "Bram dirties his claws against Vell with a three harm weapon"


@pytest.mark.parametrize(
    ("lines", "wounds"),
    [
        (["Ada takes two harm", "correction, three"], ["Ada takes 3"]),
        (["Ada takes two harm", "correction, Bram"], ["Bram takes 2"]),
        (["Ada and Bram take two harm", "correction, one"], ["Ada takes 1", "Bram takes 1"]),
        (
            ["Ada and Bram take two harm", "correction, Bram three"],
            ["Ada takes 2", "Bram takes 2", "Bram takes 1"],
        ),
        ([f"{CLAWS}, rolled three", "correction, rolled eight"], ["Vell takes 3"]),
        ([f"{CLAWS}, rolled eight", "pick one", "reroll, rolled six"], ["Vell takes 3"]),
        ([f"{CLAWS}, rolled eight", "make that a miss"], []),
        ([f"{CLAWS}, rolled four", "Corvin helps Bram, rolled ten"], ["Vell takes 3"]),
        ([f"{CLAWS}, rolled five", "Corvin hinders Bram, rolled ten"], ["Vell takes 3", "Vell is spared 3"]),
    ],
)
def test_the_harm_that_is_told_adds_up_to_what_stands(mc, lines, wounds):
    told = mc("add a foe called Vell", "reveal Vell", *lines, "write up the night").text
    assert re.findall(r"\w+ (?:takes|is spared) \d", told) == wounds


def test_a_correction_keeps_the_turning_point_that_still_stands(mc):
    told = mc("Ada takes seven harm", "correction, six", "write up the night").text
    assert "Torpor" in sections(told)["Turning points"]


def test_a_recap_tells_what_a_corrected_line_did_to_each(mc):
    told = mc("Ada and Bram take two harm", "correction, one", "recap").text
    assert "Correction. Ada takes 1 Harm. Bram takes 1 Harm." in told


def test_a_corrected_attack_on_a_foe_who_was_only_named_aloud_does_not_name_them(mc):
    list(
        hear_lines(mc.table, [f"Assistant, {e}" for e in ("add a foe called Vell", f"{CLAWS}, rolled three")])
    )
    told = mc("correction, rolled eight", "write up the night").text + mc("recap", seat="Ada").text
    assert ("Dirty Your Claws" in told, "Vell" in told) == (True, False)
