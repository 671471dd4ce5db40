"""Natural speech, overheard with no wake word. Each line must leave the game as its plain commands do."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant.audio.overhearing.recorded import hear_lines
from assistant.library import load_library
from assistant.pack.switches import Rules
from assistant.understanding import Done, Offer, Phrasebook, Situation, Term
from benchmarks.table_speech import commands, state

CONRAD = "add a foe called Conrad with nine harm boxes; reveal Conrad"
FEED = "Ada feeds, rolled four and four"


def hear(mc, *lines):
    return [reply for _, reply in hear_lines(mc.table, lines)]


@pytest.mark.parametrize(
    ("before", "line", "means"),
    [
        ("", "As the door gives, go ahead and make a Stay Chill roll for me, Ada.", "Ada stays chill"),
        ("", "so i need a wits check from bram since ada is watching", "Bram rolls wits"),
        ("", "Can I get a hunt roll, Bram?", "Bram hunts"),
        ("", "Give me a Hunt, Ada, and Bram, give me a Stay Chill.", "Ada hunts; Bram stays chill"),
        ("", "Give me a Hunt roll, Ada, and Bram.", "Ada hunts; Bram hunts"),
        ("", "Bram, I'm going to need a Hunt, er, sanguine.", "Bram hunts, sanguine"),
        ("", "What I need from Bram is a Stay Chill roll.", "Bram stays chill"),
        ("", "This is where I ask you for a Hunt roll, Ada.", "Ada hunts"),
        ("", "Bram, I will ask that you make a Hunt roll.", "Bram hunts"),
        ("", "We'll start with Ada. Make a Slip Away roll.", "Ada slips away"),
        ("", "Ada, have a go at discern vibes, sanguine.", "Ada discerns vibes, sanguine"),
        ("", "Seven for Bram on discern vibes.", "Bram discerns vibes, got a seven"),
        ("", "Bram's dirtying his claws and he's rousing for it.", "Bram dirties his claws, rousing"),
        ("", "Stains for Ada and Bram, one apiece.", "Ada marks a stain; Bram marks a stain"),
        ("", "Add a resource for Bram, police radio.", "Bram gains the resource police radio"),
        (
            "Ada takes one harm; Bram takes three harm",
            "Heal one harm on Ada and two on Bram.",
            "Ada heals one harm; Bram heals two harm",
        ),
        ("Bram takes one harm", "Actually, that harm's aggravated.", "correction, aggravated"),
        (
            "",
            "Ada, with Bram's help, that sounds like slip away, roll it with sanguine.",
            "Ada slips away, sanguine",
        ),
        ("", "Ada's discerning the vibes, snake eyes.", "Ada discerns vibes, rolled one and one"),
        ("", "Ada, sorry, not Ada, Bram, roll hunt, no, feed.", "Bram feeds"),
        ("", "Bram, hunger check, you got a one.", "Bram makes a hunger check, rolled one"),
        ("", "Bram and Ada, both of you roll stay chill.", "Bram stays chill; Ada stays chill"),
        ("", "Everyone but Bram takes a stain.", "Ada marks a stain; Corvin marks a stain"),
        ("", "Ada and Bram roll hunt, Bram with advantage.", "Ada hunts; Bram hunts with advantage"),
        ("", "Ada takes a harm, then rolls stay chill.", "Ada takes one harm; Ada stays chill"),
        ("", "Ada, roll Wits, Bram too.", "Ada rolls wits; Bram rolls wits"),
        ("", "Ada is fine, everybody else takes a harm.", "Bram takes one harm; Corvin takes one harm"),
        ("", "Everybody roll Wits, not you, Ada.", "Bram rolls wits; Corvin rolls wits"),
        ("", "One harm for Ada and two for Bram.", "Ada takes one harm; Bram takes two harm"),
        ("", "Mark one agg, Bram, that's fire.", "Bram takes one aggravated harm"),
        ("", "Bram takes two harm, and it's aggravated.", "Bram takes two aggravated harm"),
        ("", "Let's put Ada's hunger at one.", "set Ada's hunger to one"),
        ("", "That costs you a point of humanity, Ada.", "Ada loses one humanity"),
        ("", "Bram picks up the condition hunted, because of the noise.", "Bram gains the condition hunted"),
        ("Ada takes one harm; Bram takes one harm", "Now she's got to roll stay chill.", "Ada stays chill"),
        (FEED, "She wants to find out something personal about him.", "pick three"),
        (FEED, "Let's go with the second one, I think.", "pick two"),
        (f"{FEED}; pick one", "The guy fights back and Ada takes a harm.", "pick two"),
        (
            "Ada discerns vibes, rolled ten",
            "Ada wants to know what he's worried about.",
            "Ada asks question six",
        ),
        ("Ada takes two harm", "Sorry, wrong person, that harm was for Bram.", "undo; Bram takes two harm"),
        ("Ada takes two harm", "No wait, that was three, not two.", "undo; Ada takes three harm"),
        ("Ada takes plus one forward", "Sorry, that's ongoing.", "undo; Ada takes plus one ongoing"),
        ("Ada hunts, rolled nine", "Actually, she's using phlegmatic.", "correction, phlegmatic"),
        ("Ada hunts, rolled nine", "Hang on, cancel that roll.", "undo"),
        ("we roll our own dice; Ada hunts", "Four and two, so six.", "rolled four and two"),
        ("we roll our own dice; Ada hunts", "Three and five, no, three and six.", "rolled three and six"),
        ("", "Bram feeds, rolled a five and a four for nine.", "Bram feeds, rolled five and four"),
        ("we roll our own dice; Ada hunts; Bram hunts", "Ada got a nine.", "Ada hunts, got a nine"),
        (CONRAD, "Conrad lunges at Ada, so make a Stay Chill roll.", "Ada stays chill"),
        (
            CONRAD,
            "Ada goes for Conrad with the crowbar, roll Dirty Your Claws, she got a ten.",
            "Ada dirties her claws against Conrad with a crowbar, got a ten",
        ),
        ("", "Bram takes two harm from the fire, all aggravated.", "Bram takes two aggravated harm"),
        (CONRAD, "That's three harm to Conrad.", "Conrad takes three harm"),
        (CONRAD, "Okay, so Ada now owes Conrad a debt, I'm afraid.", "Ada owes Conrad a debt"),
        (
            f"{CONRAD}; Conrad owes Ada a debt",
            "Ada's going to cash in Conrad's debt.",
            "Ada cashes in Conrad's debt",
        ),
        ("", "Right, Ada, go ahead and blood surge for this one.", "Ada blood surges"),
        ("", "And the coterie gains one clout for that.", "the coterie gains one clout"),
        ("", "Alright, the coterie is going to save face.", "the coterie saves face"),
        ("", "It's on you, Ada, feed roll, melancholic.", "Ada feeds, melancholic"),
        ("", "Ada's off to hunt, roll it with choleric.", "Ada hunts, choleric"),
        ("", "Give Bram a hunt roll at minus two.", "Bram hunts, minus two"),
        ("", "I need Ada, who's in front, to make a Wits roll.", "Ada rolls wits"),
        ("", "Bram, what I need you to do is make a Wits roll.", "Bram rolls wits"),
        ("", "As the sun goes down Ada goes hunting.", "Ada hunts"),
        ("", "That's going to be too harm to Bram.", "Bram takes two harm"),
        ("", "Ada repositions, pass me the crisps.", "Ada repositions"),
        ("", "I want to slip away roll from you, Ada.", "Ada slips away"),
        (
            "",
            "Ada takes advantage and plus one forward.",
            "Ada takes advantage forward; Ada takes plus one forward",
        ),
        ("", "Ada's at hunger one, Bram's at four.", "set Ada's hunger to one; set Bram's hunger to four"),
        ("", "Ada, roll Influence to charm.", "Ada charms"),
        ("Ada stays chill", "Bram, you too.", "Bram stays chill"),
        ("", "Roll for initiative, everyone.", "start a fight"),
        ("start a six segment clock called Alarm", "Alarm goes up by one.", "tick Alarm one"),
        ("", "Sun's coming up, everybody sleeps.", "the coterie sleeps"),
        (
            "Ada takes two harm; Bram takes two harm; Ada mends",
            "Wait, no, that was Bram mending, not Ada.",
            "correction, Bram",
        ),
        ("Ada takes two harm", "Assistant, can you take that last one back?", "undo"),
        ("", "Assistant, Father Mike owes Ada a debt.", "Father Mike owes Ada a debt"),
        (
            "",
            "Assistant, add a foe called Briggs with nine harm boxes and a three harm machete.",
            "add a foe called Briggs with nine harm boxes and a three harm machete",
        ),
        ("", "Bram takes a total of two harm.", "Bram takes two harm"),
        ("Ada takes one harm", "Ada takes another two, so that's three harm total.", "Ada takes two harm"),
        ("", "Ada, roll hunt, what am I saying, feed.", "Ada feeds"),
        ("", "Bram, throw the bones for Stay Chill.", "Bram stays chill"),
        ("", "Ada, two dice plus wits.", "Ada rolls wits"),
        ("", "Ada takes a stain 'cause she enjoyed it.", "Ada marks a stain"),
        ("", "A stain and an XP for Bram.", "Bram marks a stain; Bram marks one XP"),
        ("", "That leaves Bram with the condition shaken.", "Bram gains the condition shaken"),
        ("", "Ada takes four harm, halved to two.", "Ada takes two harm"),
        ("", "That means Ada takes a stain.", "Ada marks a stain"),
        ("", "Looks like Ada takes a stain.", "Ada marks a stain"),
        ("", "Bad idea, so Ada takes a stain.", "Ada marks a stain"),
        (
            "",
            "Ada hunts with advantage, rolled two and three, five.",
            "Ada hunts with advantage, rolled two, three and five",
        ),
        ("start a six segment clock called Alarm", "Put two ticks on Alarm.", "tick Alarm two"),
    ],
)
def test_a_line_does_what_it_means(seat, before, line, means):
    plain, natural = seat(), seat()
    plain(*commands(before), *commands(means))
    if before:
        natural(*commands(before))
    unchanged = state(natural.table)
    hear(natural, line)
    assert state(natural.table) == state(plain.table) != unchanged


@pytest.mark.parametrize(
    ("line", "slots"),
    [
        ("Rook, that's a Defy Danger, roll plus dex.", {"move": "defy_danger", "stat": "dex"}),
        ("Okay so Rook is hacking into the goblin, got a nine.", {"move": "hack_and_slash", "total": 9}),
        ("That's five points of damage to Rook, ignoring armor.", {"amount": 5, "ignoring_armor": True}),
        ("Rook takes three HP.", {"track": "wounds", "amount": 3}),
        ("The ogre smashes Rook for six.", {"track": "wounds", "amount": 6}),
    ],
)
def test_another_game_is_spoken_the_same_way(seat, line, slots):
    mc = seat([{"name": "Rook"}], "dungeon-world")
    (reply,) = hear(mc, line)
    said = reply.slots | {"total": reply.roll and reply.roll["total"]}
    assert (slots | {"character": "Rook"}).items() <= said.items()


def test_talk_gets_no_answer(mc):
    talk = [
        "Ada could slip away here.",
        "Did Ada make her hunger check?",
        "Ada takes two harm?",
        "If she misses, Ada takes two harm.",
        "One more joke like that and Bram takes a stain.",
        "I won't make you roll Hunt for that, Bram.",
        "Last session Ada took three harm.",
        "Ada, give me a stay chill, actually no, forget it.",
        "Normally everyone gets an XP at the end.",
        "Nice feed roll, Ada.",
        "Ada hunts for her keys.",
        "Ada catches the scent of fresh coffee.",
        "Ada gets a stain on her dress.",
        "Stay chill, Bram, it's only a game.",
        "Bram helps Ada with her coat.",
        "Ada needs two more XP.",
        "The guard turns and he takes two harm.",
        "If Ada owes Bram a debt",
        "Bob and Ada, roll stay chill.",
        "You wake up in the dark.",
        "Easy stay chill roll, Bram.",
        "Bram slips away to the bathroom.",
        "Ada feeds on pizza.",
        "Ada and, who else is there? Bram. Make Wits rolls.",
        "Everybody, except Shavorn, make a Wits roll.",
        "Ada, make a Stay Chill roll at this advantage.",
        "Apparently Ada feeds on bankers.",
        "So to recap, Ada feeds and Bram hunts.",
        "Bram, you'd have to make a Stay Chill roll for that.",
        "Bram can take two harm, he's tough.",
        "Bram, he takes two harm from your attack.",
        "Ada takes two harm, one of which is aggravated.",
        "I think Ada's at three hunger, let me check.",
        "God forbid Ada takes a stain.",
        "Mark my words, Ada takes a stain.",
        "Plan B: Ada slips away.",
        "Ideally, Bram takes one harm.",
        "In the other campaign Ada takes a stain.",
        "Ada takes a stain, I hope.",
        "Failing that, Bram takes two harm.",
        "Ada takes three harm, down to two with the vest.",
        "Cut to the rooftop.",
    ]
    assert [reply.heard for reply in hear(mc, *talk) if reply.status != "ignored"] == []


def test_talk_is_no_answer_to_an_open_list(mc):
    for line in (
        "Nice one, Ada.",
        "Pick one, Ada.",
        "I learned something today.",
        "Healing would be nice.",
        "Option two is healing.",
    ):
        mc("skip all" if mc.game.lists else "new scene", FEED)
        assert hear(mc, line)[0].status == "ignored", line


def test_a_doubtful_change_is_no_answer_to_an_open_list(mc):
    mc("Ada dirties her claws, rolled eleven")
    before = state(mc.table)
    hear(mc, "Ada takes four harm, reduced by her armor.")
    assert state(mc.table) == before


def test_warding_off_snake_eyes_corrects_no_roll(mc):
    mc("Ada hunts, rolled nine")
    assert hear(mc, "No snake eyes.")[0].status == "ignored"


def test_an_options_word_said_of_something_else_picks_nothing(mc):
    mc("Ada slips away, rolled four and four", "pick two")
    for line in ("Don't trip on the rug.", "This chair is noisy."):
        assert hear(mc, line)[0].status == "ignored", line


def test_several_commands_are_one_reply_and_one_undo(mc):
    start = state(mc.table)
    reply = mc("Ada and Bram each take a harm, then roll stay chill")
    assert [roll["character"] for roll in reply.rolls] == ["Ada", "Bram"]
    mc("undo")
    assert state(mc.table) == start


def test_several_commands_happen_together_or_not_at_all(mc):
    mc.refused("Ada takes a harm and Bram takes 500 harm", "out of range")


def test_the_target_and_the_reason_are_kept(mc):
    slots = mc("Ada intimidates the bouncer because he is in the way").slots
    assert (slots["aim"], slots["reason"]) == ("the bouncer", "because he is in the way")


def test_a_foe_who_has_no_sheet_is_named(mc):
    mc.refused("Ada dirties her claws against Bob", "no character called Bob", status="unclear")


def test_a_call_said_twice_is_one_roll_and_another_is_a_new_one(mc):
    first, again, another = hear(
        mc, "Ada, roll Stay Chill.", "That's a Stay Chill roll, Ada.", "Ada, make another Stay Chill roll."
    )
    assert (bool(first.roll), again.status, bool(another.roll)) == (True, "ignored", True)


@pytest.mark.parametrize(
    ("between", "harm"),
    [([], 1), (["Nobody moves."] * 8, 0), (["The guard comes in."], 0), (["Corvin ducks."], 1)],
)
def test_a_pronoun_is_whoever_was_just_spoken_of(mc, between, harm):
    hear(mc, "Bram kicks the door.", *between, "He takes a harm.")
    assert mc["Bram"].harm.superficial == harm


def test_a_pronoun_that_fits_two_is_not_guessed_at(seat):
    mc = seat([{"name": "Ada", "pronouns": "she"}, {"name": "Cleo", "pronouns": "she"}])
    assert hear(mc, "Ada follows Cleo in.", "She takes a harm.")[1].status == "ignored"


def test_an_unsure_line_is_let_pass_until_it_is_taken(mc):
    passed, taken = hear(mc, "Ada only dirties her claws.", "Assistant, do that.")
    assert (passed.status, passed.why.startswith("unsure")) == ("ignored", True)
    assert (taken.roll["character"], taken.slots["move"]) == ("Ada", "dirty_your_claws")


def test_an_unsure_line_that_is_typed_asks(mc):
    asked = mc("Ada takes two harm?")
    assert (asked.status, mc["Ada"].harm.superficial) == ("asking", 0)
    mc("do that")
    assert mc["Ada"].harm.superficial == 2


def test_a_player_speaks_for_their_own_character_alone(mc):
    assert mc("I'm going to try to slip away, sanguine", seat="Bram").roll["character"] == "Bram"
    mc.refused("Ada and I both take a stain", "act only for", seat="Bram")


def test_a_name_that_is_also_a_word(seat):
    mc = seat([{"name": name} for name in ("Will", "Mark", "Ada")])
    assert [roll["character"] for roll in mc("Ada will roll hunt now, I think").rolls] == ["Ada"]
    assert mc("Mark a stain for that, Will").slots["character"] == "Will"


def test_typos_in_a_natural_sentence_are_forgiven(mc):
    assert mc("bram, mkae a stay chil roll").slots == {"character": "Bram", "move": "stay_chill"}


@pytest.mark.parametrize(
    ("words", "goes_on"),
    [
        ("Ada, give me a", True),
        ("I need both Ada", True),
        ("Ada and", True),
        ("roll a slip away", True),
        ("that's two harm to", True),
        ("if", True),
        ("I need both Ada and Bram to roll hunt", False),
        ("the weather was awful", False),
    ],
)
def test_half_a_sentence_may_go_on(mc, words, goes_on):
    assert mc.table.phrasebook().may_go_on(words, {"open"}) == goes_on


WORDS = (
    "Ada Bram Bob and but , . ? you she her his 's the a two 1000 - + minus harm hunger roll rolls make give "
    "me to for on if not sorry no feed feeds hunt wits choleric takes everyone both pick first condition owes"
)
BOOK = Phrasebook(
    load_library("coterie", Rules()).grammar, {"character": [Term(n, (n,)) for n in ("Ada", "Bram")]}
)
NOW = Situation(
    {"Ada": "she"},
    ("Ada", "Bram"),
    recent=("Ada",),
    last=Done("gain", {"character": "Ada", "amount": 1, "track": "xp"}),
    lists=((Offer(("first",), ("they feed",), "Ada"), Offer(("second",), ("", "take harm"), "Ada")),),
    questions=(Offer("why", ("what is the harm",)),),
    rolling={"Bram": {"move": "hunt"}},
)


@settings(max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(WORDS.split()), max_size=12), st.booleans())
def test_any_jumble_is_read_and_gives_plain_values(words, typed):
    reading = BOOK.at(NOW).read(" ".join(words), typed)
    BOOK.may_go_on(" ".join(words), {"open"})
    for intent in filter(None, (reading.intent, *reading.more)):
        assert all(type(value) in (str, int, bool, list, type(None)) for value in intent.slots.values())
