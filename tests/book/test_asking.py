"""Rules questions, answered from the books or from the pack's own text."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.campaign import books
from assistant.errors import AssistantError
from tests.book.typeset import typeset
from tests.play.seats import Seat

HARBOUR = Path(__file__).with_name("text") / "harbour.md"
DONT_SAY = "The books don't say."


@pytest.fixture
def seat(tmp_path):
    seats = []

    def seat(*paths, name="game.db", **options):
        seats.append(mc := Seat(tmp_path / name, **options))
        books.add(mc.table.campaign, paths)
        return mc

    yield seat
    for each in seats:
        each.table.close()


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("how does Frenzy work", "until Hunger is zero"),
        ("how does a Blood Bond work", "third drink"),
        ("what does a shotgun do", "three to four Harm"),
        ("look up ambushes", "acts first"),
        ("how does sleep work", "one more Hunger"),
        ("what is a Debt", "favour"),
        ("tell me about torpor", "full Harm track"),
        ("What happens when Ada hits five Hunger?", "Frenzy"),
        ("Assistant, does armor stop aggravated damage?", "does not stop"),
    ],
)
def test_a_new_campaign_answers_from_the_packs_own_rules(seat, question, answer):
    mc = seat()
    revision, reply = mc.table.campaign.revision, mc(question)
    assert answer in reply.spoken and "From my own rules" in reply.spoken
    assert mc.table.campaign.revision == revision


def test_another_pack_has_its_own_and_its_moves(seat):
    gm = seat(characters=(), pack="dungeon-world")
    assert "each miss" in gm("how do I get XP").spoken
    assert gm("how does Frenzy work").spoken == DONT_SAY


@pytest.mark.parametrize(
    ("question", "spoken"),
    [
        (
            "how much damage does a harpoon do",
            "Harpoon, thrown: Harm three to four. From The Harbour, under Gear.",
        ),
        (
            "how much air at depth two",
            "Depth two: Air: four minutes. Penalty: minus one. From The Harbour, under Gear.",
        ),
        ("how do werewolves swim", DONT_SAY),
        ('look up " OR NEAR(x y) *', DONT_SAY),
    ],
)
def test_a_row_is_read_alone_with_its_headings(seat, question, spoken):
    assert seat(HARBOUR)(question).spoken == spoken


def test_the_screen_has_the_passage_and_the_voice_reads_on(seat):
    mc = seat(HARBOUR)
    mc.refused("read on", "Nothing has been looked up")
    reply = mc("what is a spring tide")
    assert reply.spoken.startswith("A spring tide is the highest of the month.")
    assert "boot" in reply.text and "boot" not in reply.spoken
    assert mc("where is that").text == "In The Harbour, under Tides."
    heard = [reply.spoken, *(mc("read on").spoken for _ in range(7))]
    assert max(len(each.split()) for each in heard) < 60
    assert [" ".join(heard).count(word) for word in ("moor", "shipwrights", "boot", "Boathook", "salt")] == [
        1
    ] * 5
    assert heard[-1] == "That is the end of The Harbour."


@pytest.mark.parametrize("penalties", [False, True])
def test_it_says_where_the_tables_ruling_differs(seat, penalties):
    spoken = seat(HARBOUR, hunger_penalties=penalties)("what is the penalty when parched").spoken
    assert "minus one Ongoing" in spoken
    assert ("At this table, Hunger gives no penalty" in spoken) != penalties


def test_and_where_a_house_rule_does(seat, tmp_path):
    (house := tmp_path / "house.toml").write_text('[moves.feed]\nphrases = ["sips"]')
    assert "Your house rules change Feed" in seat(HARBOUR, house=house)("what do sailors taste of").spoken


def test_a_player_asks_in_silence_and_keeps_their_own_place(seat):
    mc = seat(HARBOUR)
    mc("what is a spring tide")
    reply = mc("what does a boathook do", seat="Ada")
    assert (reply.text.partition("\n")[0], reply.spoken) == ("Boathook: Harm 1.", "")
    assert ("Tides" in mc("where is that").text, "Gear" in mc("where is that", seat="Ada").text) == (
        True,
        True,
    )


def test_a_question_about_a_sheet_or_a_command_is_not_for_the_books(seat):
    mc = seat(HARBOUR)
    mc.refused("what is Zed's hunger", "no character called Zed", status="unclear")
    mc.refused("how do I add a character", "add a character", status="unclear")
    assert mc("how does Feed work").intent == "explain"


def test_a_spoken_question_needs_the_wake_word_and_a_subject(run):
    lines = [
        "How does Frenzy work?",
        "Assistant, what happens if I fail a remorse check?",
        "So how does that work?",
        "Read on.",
    ]
    replies = map(json.loads, run("hear", "--text", "--json", stdin="\n".join(lines)).stdout.splitlines())
    assert [each["intent"] for each in replies] == [None, "look_up", None, "read_on"]


def test_the_text_goes_with_its_book(seat):
    mc, other = seat(HARBOUR), seat(name="other.db")
    other.load(mc.export())
    assert "Harm one" in other("what does a boathook do").spoken
    books.remove(mc.table.campaign, ["the harbour"])
    assert mc("what does a boathook do").text == DONT_SAY
    assert "Harm one" in mc("undo", "what does a boathook do").spoken


def test_another_chapter_with_the_same_title_leaves_the_first(seat, tmp_path):
    (other := tmp_path / "other.md").write_text("# The Harbour\n\nA pilot costs 5 coins.")
    (revised := tmp_path / "revised.md").write_text(
        HARBOUR.read_text("utf-8").replace("| 1 |\n", "| 2 |\n"), "utf-8"
    )
    mc = seat(HARBOUR, other, revised)
    assert "five coins" in mc("how much is a pilot").spoken
    assert "Harm two" in mc("what does a boathook do").spoken
    assert len(mc.table.campaign.rulebook.files) == 2


def test_a_pdf_is_searched_and_a_locked_one_gets_its_cause(seat, tmp_path):
    lines = [
        "# The Night Shift",
        "## Overtime",
        "Each hour of overtime costs you 2 Stress. " * 3,
        "## Breaks",
    ]
    lines += ["A tea break lasts 15 minutes, and clears 1 Stress."]
    mc = seat(typeset(tmp_path / "shift.pdf", lines))
    assert mc("how long is a tea break").spoken.startswith("A tea break lasts fifteen minutes")
    with pytest.raises(AssistantError, match="password"):
        books.add(mc.table.campaign, [typeset(tmp_path / "locked.pdf", lines, encrypt="secret")])


@pytest.fixture(scope="module")
def harbour(tmp_path_factory):
    mc = Seat(tmp_path_factory.mktemp("harbour") / "game.db")
    books.add(mc.table.campaign, [HARBOUR, Path(__file__).with_name("chapters")])
    with mc.table:
        yield mc


WORDS = sorted(
    {word for path in Path(__file__).parent.glob("*/*.md") for word in path.read_text("utf-8").split()}
)


@settings(max_examples=120)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3))
def test_any_answer_is_short_enough_to_hear(harbour, words):
    for line in (f"look up {' '.join(words)}", "read on"):
        assert len(harbour.table.say(line).spoken.split()) < 60
