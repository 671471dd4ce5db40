"""A table that throws its own dice. Bram has Blood +2 and Shadow +1."""

import json

import pytest

from assistant.conversation.hearing import waiting_rolls
from tests.following.talk import SMALL_TALK, hear, rolls, spoken

OUT_THE_WINDOW = "Bram: I try to get out the window before he turns round."
CALL = "MC: Okay, give me a Slip Away."


@pytest.fixture
def mc(seat):
    return seat(dice="table")


def test_a_call_that_names_nobody_waits_in_silence_and_its_number_is_the_total(mc):
    before = mc.table.campaign.revision
    replies = hear(mc, OUT_THE_WINDOW, "MC: Okay. That sounds like, uh, give me a Slip Away.")
    waits = replies[-1]
    assert (waits.status, waits.spoken, waits.roll, waits.speaker) == ("asking", "", None, "MC")
    assert waits.text.startswith("Bram, Slip Away: +1")
    assert mc.table.campaign.revision == before

    replies = hear(
        mc,
        "Bram: That's Shadow? Oh no.",
        "MC: On a seven to nine you make it, just.",
        "Bram: That's an eight.",
    )
    assert rolls(replies) == [("Bram", "slip_away", 8)]
    assert [bool(reply.spoken) for reply in replies] == [False, False, True]


@pytest.mark.parametrize(
    ("lines", "roll"),
    [
        (["Ada: I'm going to Hunt.", "Ada: I got a nine."], ("Ada", "hunt", 9)),
        (["Ada: Can I Hunt?", "MC: Sure.", "Ada: Eleven!"], ("Ada", "hunt", 11)),
        (["Ada: What now?", "MC: You could Hunt.", "Ada: Okay, that's a seven."], ("Ada", "hunt", 7)),
        ([OUT_THE_WINDOW, CALL, "MC: Oh, that's a ten."], ("Bram", "slip_away", 10)),
        ([OUT_THE_WINDOW, CALL, "Ada: I got a ten."], ("Ada", "slip_away", 10)),
        ([OUT_THE_WINDOW, "MC: Ada, give me a Hunt.", SMALL_TALK, "Ada: Ten."], ("Ada", "hunt", 10)),
        (
            [OUT_THE_WINDOW, CALL, "MC: Actually, make it Reposition.", "Bram: Ten."],
            ("Bram", "reposition", 10),
        ),
        ([OUT_THE_WINDOW, CALL, *[SMALL_TALK] * 30, "Bram: That's a ten."], ("Bram", "slip_away", 10)),
        ([OUT_THE_WINDOW, CALL, "Bram: Seven plus one, so eight."], ("Bram", "slip_away", 8)),
        ([OUT_THE_WINDOW, CALL, "Bram: A four and a three."], ("Bram", "slip_away", 8)),
        ([OUT_THE_WINDOW, CALL, "Bram: Nine on the dice."], ("Bram", "slip_away", 10)),
        (["Ada: I'll talk him round.", "MC: Give me an Influence.", "Ada: Ten."], ("Ada", "influence", 10)),
        ([OUT_THE_WINDOW, CALL, "MC: What did you get?", "Bram: Ten."], ("Bram", "slip_away", 10)),
        (["Bram: I got a ten on my Hunt."], ("Bram", "hunt", 10)),
    ],
)
def test_a_roll_is_followed(mc, lines, roll):
    assert rolls(hear(mc, *lines)) == [roll]


@pytest.mark.parametrize(
    "lines",
    [
        ["Bram: That's a nine."],
        [OUT_THE_WINDOW, CALL, "MC: No, don't bother, you just make it.", "Bram: That's a nine."],
        [OUT_THE_WINDOW, CALL, *[SMALL_TALK] * 46, "Bram: That's a nine."],
        [OUT_THE_WINDOW, CALL, "MC: First roll your harm.", "Bram: Five."],
        [
            OUT_THE_WINDOW,
            CALL,
            "Bram: I need a ten.",
            "MC: On a 7 to 9 you pick one.",
            "Bram: I have plus two.",
        ],
        [OUT_THE_WINDOW, CALL, "Ada: He was nineteen years old.", "Ada: There are three of them."],
        [OUT_THE_WINDOW, CALL, "Bram: How many guards are there?", "MC: Four."],
        [OUT_THE_WINDOW, CALL, "Bram: Is it two dice?", "MC: Two, yes."],
        [OUT_THE_WINDOW, CALL, *["MC: It goes badly."] * 12, "MC: Eight."],
        ["MC: So, last session you all got out of the club.", "Bram: And I got a four on my Hunt."],
        ["Ada: I'm going to feed the dog, one second.", "Ada: Two minutes."],
    ],
)
def test_no_roll_is_made_and_nothing_is_said(mc, lines):
    replies = hear(mc, *lines)
    assert (rolls(replies), spoken(replies), mc.table.game.rolls) == ([], [], ())


def test_a_new_scene_ends_the_wait(mc):
    assert not rolls(hear(mc, OUT_THE_WINDOW, CALL, "MC: Assistant, new scene.", "Bram: That's a nine."))


def test_the_resonance_may_come_later(mc):
    hear(mc, "Ada: I bite him.", "MC: Give me a Feed.", "MC: Let's call it choleric.", "Ada: That's a nine.")
    assert (mc["Ada"].surges.choleric, mc.game.rolls[-1].total) == (1, 9)


def test_each_of_a_group_answers_for_themselves(mc):
    replies = hear(mc, "MC: You both need to roll Stay Chill.", "Bram: Nine.", "Ada: I got a nine too.")
    assert rolls(replies) == [("Bram", "stay_chill", 9), ("Ada", "stay_chill", 9)]


def test_a_result_that_is_heard_twice_is_one_and_picks_no_option(mc):
    replies = hear(mc, "Ada: I'm going to Feed.", "Ada: Four.", "MC: A four!")
    assert rolls(replies) == [("Ada", "feed", 4)]
    assert [each.picked for each in mc.game.lists] == [()]


def test_a_total_is_corrected(mc):
    hear(mc, OUT_THE_WINDOW, CALL, "Bram: Nine.", "Bram: No, ten, I forgot my bonus.")
    assert [(roll.total, roll.tier) for roll in mc.game.rolls] == [(10, "full")]


@pytest.mark.parametrize(
    ("lines", "total"),
    [
        (["Bram: I rolled a seven.", "Bram: My Shadow is plus two.", "Bram: So I got an eight."], 8),
        (["Bram: I rolled a seven.", "Ada: So I got an eight."], 7),
        (["Bram: I rolled a seven.", "MC: Roll your damage.", "Bram: So I got an eight."], 7),
        (["Bram: Anything but a three, please.", "Bram: Nine."], 9),
        (["Bram: Two.", "Bram: That's an eleven!"], 11),
    ],
)
def test_the_roller_may_take_a_moment_to_reach_the_total(mc, lines, total):
    hear(mc, "Bram: I climb out of the window.", "MC: Give me a Slip Away.", *lines)
    assert ([roll.total for roll in mc.game.rolls], mc["Bram"].stats.shadow) == ([total], 1)


def test_a_call_that_names_its_roller_is_prompted_for(mc):
    (reply,) = hear(mc, "MC: Bram, give me a Hunt.")
    assert reply.spoken.startswith("Bram, Hunt: plus two")


def test_a_character_answers_to_their_players_name(mc):
    mc("Bram is played by Sam")
    assert mc.export()["characters"][1]["player"] == "Sam"
    assert rolls(hear(mc, "MC: Sam, give me a Hunt.", "Sam: That's a ten.")) == [("Bram", "hunt", 10)]


@pytest.mark.parametrize("who", ["Bram.", "Oh, that was Bram.", "Bram: Sorry, it was me."])
def test_with_no_speakers_it_asks_who_that_was(mc, who):
    waits, asks, answer = hear(mc, "Give me a Slip Away.", "That's a nine.", who)
    assert (waits.spoken, asks.spoken, asks.speaker) == ("", "Who was that?", None)
    assert rolls([answer]) == [("Bram", "slip_away", 9)]


def test_a_waiting_roll_shows_to_the_mc_and_its_roller_and_a_tap_mends_or_drops_it(mc):
    def shown(seat=None):
        return [each["title"] for each in waiting_rolls(table.sitting(seat), table.waiting_rolls())]

    table = mc.table
    mc("Bram takes plus one forward in secret")
    hear(mc, OUT_THE_WINDOW, CALL)
    assert (shown(), shown("Bram"), shown("Ada")) == (["Bram, Slip Away: +2"], ["Bram, Slip Away: +1"], [])
    which = {"waiting": table.waiting_rolls()[0].id}
    assert table.do([("drop_waiting", which)], "Drop", seat="Ada").status == "refused"

    table.do([("mend_waiting", which | {"character": "Ada", "move": "hunt"})], "Mend")
    assert shown("Ada") == ["Ada, Hunt: +0"]
    table.do([("drop_waiting", which)], "Drop", seat="Ada")
    assert (shown(), rolls(hear(mc, "Ada: That's a nine."))) == ([], [])


@pytest.mark.parametrize(("typed", "total"), [("I got a nine", 9), ("9", 10), ("4 and 5", 10)])
def test_a_waiting_roll_may_be_answered_by_typing(mc, typed, total):
    hear(mc, OUT_THE_WINDOW, CALL)
    assert rolls([mc(typed, seat="Bram")]) == [("Bram", "slip_away", total)]


def test_a_pack_that_has_only_its_moves_names(seat, tmp_path):
    (pack := tmp_path / "heist").mkdir()
    moves = '[moves.case_the_joint]\nname = "Case the Joint"\nstats = ["nerve"]'
    (pack / "pack.toml").write_text(f'name = "Heist"\n[scores.stats]\nnames = {{ nerve = "Nerve" }}\n{moves}')
    mc = seat([{"name": "Kit", "stats": {"nerve": 2}}], pack, dice="table")
    replies = hear(mc, "Kit: I look the bank over.", "MC: Give me a Case the Joint.", "Kit: That's a six.")
    assert rolls(replies) == [("Kit", "case_the_joint", 6)]


def test_a_call_for_a_move_that_one_character_has_waits_for_them(seat, tmp_path):
    (house := tmp_path / "house.toml").write_text(
        '[moves.shadow_step]\nname = "Shadow Step"\nlearnt = true\nstats = ["shadow"]\n'
    )
    mc = seat(dice="table", house=house)
    mc("Ada learns Shadow Step")
    replies = hear(mc, "Bram: I watch the door.", "MC: Give me a Shadow Step roll.", "MC: That's a nine.")
    assert rolls(replies) == [("Ada", "shadow_step", 9)]


def test_hear_takes_a_speaker_and_a_tab(run, tmp_path):
    (tmp_path / "own.toml").write_text('[rules]\ndice = "table"')
    said = "Nyx\tI run for it.\nMC\tGive me a Slip Away.\nZed\tGo on!\nnyx\tThat's an eight.\n"
    done = run("--config", "own.toml", "hear", "--text", "--json", stdin=said)
    replies = [json.loads(line) for line in done.stdout.splitlines()]
    assert [(each["speaker"], each["status"]) for each in replies[:3]] == [
        ("Nyx", "ignored"),
        ("MC", "asking"),
        (None, "ignored"),
    ]
    assert {"character": "Nyx", "move": "slip_away", "total": 8}.items() <= replies[3]["roll"].items()
    assert 'Nobody here is called "Zed"' in done.stderr
