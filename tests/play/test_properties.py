"""What holds whatever is said."""

import itertools
import json
import tempfile
from collections import Counter
from contextlib import contextmanager
from fractions import Fraction
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from assistant import Table
from assistant.library import load_library
from assistant.pack.switches import Rules
from assistant.rules.game import Game
from assistant.rules.trail import retake
from tests.play.seats import ADA, Seat

EXAMPLES = [
    example
    for template in load_library("coterie", Rules()).grammar.templates
    for example in template.examples
]
WORDS = sorted({word for example in EXAMPLES for word in example.split()})


def joined(*parts):
    return st.tuples(*(st.sampled_from(p.split("|")) if isinstance(p, str) else p for p in parts)).map(
        " ".join
    )


NAMES = "Ada|Bram|Corvin"
DICE = st.integers(2, 12).map("rolled {}".format)
MOVES = "feeds|feeds from an animal|hunts|claws|charms|discerns vibes|catches the scent|protects|repositions"
EXTRAS = "|choleric|sanguine|phlegmatic|rousing|with advantage|in secret"
ROLLS = joined(NAMES, MOVES, EXTRAS, DICE)
PICKS = joined("pick", "one|two|three|four|five|one and four|two and three")
UPKEEP = joined(
    NAMES,
    "takes two harm|takes three aggravated harm|heals one harm|marks three stains|gains four XP|rouses|"
    "alleviates|loses two hunger|takes plus one forward|takes disadvantage ongoing|marks two choleric surges",
)
COMMANDS = st.one_of(
    ROLLS,
    PICKS,
    UPKEEP,
    joined(NAMES, "helps|hinders", NAMES, DICE),
    joined("correction", f"{NAMES}|sanguine|Hunt"),
    joined("reroll", f"|for {NAMES.replace('|', '|for ')}", DICE),
    joined(NAMES, "asks question one|follows up with Bram|acts on the answers|influences again|hunger check"),
    joined(
        NAMES, "mends|blood surges|is staked|owes Conrad a debt|claws Conrad with a knife|buys advanced Hunt"
    ),
    st.sampled_from(
        ["start a fight", "next turn", "the coterie talks it out", "the coterie sleeps", "reveal Ada"]
    ),
    st.sampled_from(["make that a miss", "you choose", "skip", "two harm", "confirm Embrace", "new scene"]),
)


@contextmanager
def fresh():
    with tempfile.TemporaryDirectory() as folder:
        mc = Seat(Path(folder) / "game.db", advanced="always")
        with mc.table:
            yield mc


@settings(max_examples=15)
@given(st.lists(COMMANDS, min_size=15, max_size=30))
def test_tracks_stay_in_range_and_undo_restores_exactly(lines):
    with fresh() as mc:
        games = [mc.game]
        for line in lines:
            reply = mc.table.say(line)
            assert "limits" not in reply.text
            game = mc.game
            Game.model_validate(game.model_dump())
            for sheet in (mc[each.name] for each in game.characters):
                assert 0 <= sheet.hunger <= 5 and 0 <= sheet.humanity <= 10 and 0 <= sheet.xp <= 10
                assert sum(vars(sheet.harm).values()) <= 6 and all(
                    0 <= n <= 5 for n in vars(sheet.surges).values()
                )
            if game.trail:
                assert retake(mc.table.pack, game, Random(0)).game.sheets == game.sheets
            assert reply.recorded or game == games[-1]
            # A question that is settled leaves no step of its own.
            games[len(mc.table.campaign.entries()) - 1 :] = [game]
        for game in games[-2::-1]:
            mc("undo")
            assert mc.game == game


@settings(max_examples=25)
@given(
    st.lists(ROLLS | UPKEEP, max_size=4),
    ROLLS,
    st.lists(PICKS, max_size=3),
    st.lists(UPKEEP, max_size=2),
    DICE,
)
def test_a_reroll_is_the_same_as_rolling_those_dice_at_first(earlier, roll, picks, later, dice):
    def sheets(*lines):
        with fresh() as mc:
            for line in (*earlier, "new scene", *lines):
                mc.table.say(line)
            return mc.export()["characters"]

    # These two depend on the sheet as it then stood, and what they did stands.
    later = [line for line in later if not line.endswith(("rouses", "alleviates", "harm"))]
    assert sheets(roll, *picks, *later, f"reroll {dice}") == sheets(
        f"{roll.split('rolled')[0]} {dice}", *later
    )


@pytest.mark.parametrize("bonus", ["minus eight", "plus one", "plus nine", "advantage", "disadvantage"])
def test_odds_equal_brute_force(seat, bonus):
    mc = seat([ADA | {"advanced": ["stay_chill"]}])
    mc(f"Ada takes {bonus} forward")
    throws = list(itertools.product("123456", repeat=3 if "advantage" in bonus else 2))
    with Table.open(mc.path, dry_run=True) as rehearsal:
        tiers = Counter(rehearsal.say(f"Ada stays chill choleric {' '.join(t)}").roll["tier"] for t in throws)
    odds = mc.table.odds("Ada", "stay_chill", "choleric")
    assert {tier: chance for tier, chance in odds.items() if chance} == {
        tier: Fraction(count, len(throws)) for tier, count in tiers.items()
    }


@pytest.fixture(scope="module")
def busy(tmp_path_factory):
    """A table with lists, Hold, a clock and a question waiting, so that every template is in play."""
    mc = Seat(tmp_path_factory.mktemp("busy") / "game.db", ())
    mc(
        "keep the sample coterie",
        "start a clock called Masquerade",
        "Nyx discerns vibes 10",
        "Marta feeds 12",
    )
    mc("we roll our own dice", "Dmitri hunts")
    mc.table.close()
    with Table.open(mc.path, dry_run=True) as table:
        yield table


_SPLICED = st.tuples(
    st.sampled_from(EXAMPLES), st.integers(0, 40), st.text(max_size=8) | st.sampled_from(WORDS)
)
NOISE = st.one_of(
    st.text(st.characters(), max_size=600),
    st.lists(st.sampled_from(WORDS), max_size=8).map(" ".join),
    _SPLICED.map(lambda cut: f"{cut[0][: cut[1]]} {cut[2]} {cut[0][cut[1] :]}"),
    st.tuples(st.sampled_from(EXAMPLES), st.sampled_from(EXAMPLES)).map(" ".join),
)


@settings(max_examples=400)
@given(NOISE, st.sampled_from([None, "Marta"]))
def test_any_line_gets_a_clear_reply(busy, line, seat):
    reply = busy.say(line, seat=seat)
    assert reply.status in ("done", "asking", "refused", "unclear")
    assert reply.text
    assert not set(reply.text + reply.spoken) & set("\x1b\x07\x9b\0")
    json.dumps(reply.to_json(), ensure_ascii=False).encode()
