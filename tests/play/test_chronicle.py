"""Three nights, from making the characters to the last night's story: typed, and then by ear alone."""

import pytest

from assistant.audio.overhearing.recorded import hear_lines
from assistant.wording.lines import aloud

# What is said, and words that the voice must answer with. "!" marks what needs the wake word.
NIGHTS = """
! add a character called Lucian | Added Lucian
two | phlegmatic
done | Lucian is ready
! add a character called Odile | Added Odile
done | Odile is ready
set Lucian's blood to two | Blood plus two
! start a four segment clock called Masquerade | zero of four
! note that the Prince is missing | Noted
Lucian owes Conrad a debt for the alibi | now an NPC
Odile feeds, rolled five and five | Odile, Feed: ten, full
pick one and three | Warm haze
the coterie sleeps | Lucian: Hunger up to two
yes, yes, yes | XP up to two
! previously on | The Prince is missing. Lucian owes Conrad a Debt, for the alibi
! add a foe called Ilse with eight harm boxes and one armour and a shotgun | eight Harm boxes
! reveal Ilse | shown to the players
! we roll our own dice | You roll the dice
! start a fight | Roll two dice
Lucian rolled eight | ten
Odile rolled four | Lucian's turn
Lucian dirties his claws against Ilse with a sword | plus two
four and four | Ilse takes two Harm
pick one and two | now three of eight
! Ilse hits Odile | Odile takes three Harm
! next turn | Odile's turn
Odile takes four harm | falls into Torpor
! next turn | Round two. Lucian's turn
Ilse takes five aggravated harm | out of the fight
! end the fight | over
revive Odile with two | can act again
! tick Masquerade two | two of four
Lucian refuses his debt to Conrad | Clout down to minus one
one | Stains up to one
the coterie saves face | Roll two dice
Lucian rolled nine | Still to roll: Odile
Odile rolled five | half or more succeed
pick one and six | Stains down to zero
pick five | Watched
Lucian gains three XP | XP up to five
Lucian buys advanced Hunt | from waking
the coterie sleeps | Lucian has Hunt advanced
! skip | Skipped
! previously on | Odile falls into Torpor. Ilse is out of the fight. Masquerade: two of four. Lucian refuses
! what do we know about the Prince | missing
Odile mends, rolled six | now three of six
Lucian hunts, rolled ten | twelve, advanced
"""
SCRIPT = [row.split(" | ") for row in NIGHTS.strip().splitlines()]


@pytest.mark.parametrize("by_ear", [False, True])
def test_three_nights(seat, by_ear):
    mc = seat(())
    lines = [said.replace("! ", "Assistant, " * by_ear) for said, _ in SCRIPT]
    replies = (reply for _, reply in hear_lines(mc.table, lines)) if by_ear else map(mc.table.say, lines)
    for (said, answer), reply in zip(SCRIPT, replies, strict=True):
        unspoken = not by_ear and any(word in said for word in ("foe", "note", "previously", "know"))
        assert answer in (" ".join(map(aloud, reply.text.splitlines())) if unspoken else reply.spoken), (
            said,
            reply.text or reply.why,
        )
    saved = mc.export()
    sheets = [(s["hunger"], s["harm"]["superficial"], s["xp"], s["state"]) for s in saved["characters"]]
    assert (saved["night"], sheets) == (3, [(3, 0, 0, "active"), (2, 3, 2, "active")])
    mc(*["undo twenty"] * 3)
    assert mc.game.sheets == ()


def test_a_secret_debt_is_meant_last_and_stays_secret(mc):
    mc("Ada owes Bram a debt for the murder, in secret", "Ada owes Bram a debt for the van")
    first, second = mc("Bram cashes in Ada's debt"), mc("Bram cashes in Ada's debt")
    assert (first.secret, "the van" in first.text) == (False, True)
    assert (second.secret, "the murder" in second.text, second.spoken) == (True, True, "")


def test_a_refused_debt_is_named_and_comes_back_with_its_reason(mc):
    mc("Ada owes Bram a debt for the car", "Ada owes Bram a debt for the body")
    assert "the car" in mc("Ada refuses her debt to Bram").text
    mc("pick three")
    assert sorted(link.reason for link in mc.game.links) == ["the body", "the car"]


def test_a_correction_after_a_purchase_mends_the_purchase(mc):
    roll = mc("Ada hunts, rolled seven").roll
    mc("set Bram's xp to ten", "Bram buys a point of wits", "correction, shadow")
    assert (mc["Bram"].bought_stats, mc.game.latest_roll("Ada").total) == (("shadow",), roll["total"])


def test_a_second_award_in_a_night_is_warned_of(mc):
    assert "Careful" not in mc("award the coterie three XP").text
    assert "Careful" in mc("award the coterie one XP").text
    assert "Careful" not in mc("new night", "award the coterie one XP").text


def test_a_condition_may_be_called_staked(mc):
    mc("Ada gains the condition staked", "Ada is no longer staked")
    assert mc["Ada"].conditions == ()


def test_a_hidden_foes_old_name_stays_hidden(mc):
    mc("add a foe called Varga", "rename Varga to Zed")
    assert "Varga" not in mc("recap", seat="Ada").text + mc("reveal Zed", "repeat").spoken
