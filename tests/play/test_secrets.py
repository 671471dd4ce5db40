"""What a secret changes is held back from the players until it is revealed or the scene ends."""

import pytest


def seen(mc, name, key):
    return mc.table.sheet(name, name)[key]


@pytest.mark.parametrize("ending", ["reveal that roll", "reveal Ada", "new scene"])
def test_a_player_sees_what_a_secret_roll_changed_only_after(mc, ending):
    mc("Ada repositions in secret, rolled three", "pick three")
    assert (mc["Ada"].hunger, seen(mc, "Ada", "hunger"), seen(mc, "Ada", "bonuses")) == (4, 3, [])
    assert "Hunger 3" in mc("my status", seat="Ada").text
    assert "Hunger three" in mc("status of Ada").spoken
    mc(ending)
    assert (seen(mc, "Ada", "hunger"), seen(mc, "Ada", "bonuses")) == (4, ["-1 forward"])


def test_an_open_change_shows_through_without_what_is_under_it(mc):
    reply = mc("Bram hunts in secret, rolled three", "Bram gains one hunger")
    assert (mc["Bram"].hunger, seen(mc, "Bram", "hunger"), reply.spoken) == (3, 2, "Bram: Hunger up to two.")
    assert "3" not in mc("repeat", seat="Bram").text + mc("recap", seat="Bram").text
    assert mc("I make a hunger check, rolled six", seat="Bram").text.endswith("Hunger stays at 2.")


@pytest.mark.parametrize("line", ["new scene", "new night", "the coterie sleeps", "status of Ada"])
def test_nothing_tells_of_a_secret_immunity(mc, line):
    reply = mc("Ada stays chill, resisting fear, in secret, rolled ten", line)
    assert "fear" not in reply.text + reply.spoken
    if reply.recorded:
        assert "fear" not in mc("undo").text


def test_a_hidden_foe_is_not_there_for_a_player(mc):
    mc(
        "add a foe called Conrad",
        "Ada claws Conrad, rolled nine",
        "Conrad takes one harm",
        "Conrad hits Bram",
        "two",
    )
    told = " ".join(mc(line, seat="Ada").text for line in ("recap", "history", "repeat", "why that total"))
    assert ("Conrad" in told, "Dirty Your Claws" in told) == (False, True)
    mc.refused("status of Conrad", "unclear", seat="Ada")
    mc("reveal Conrad")
    assert "2 superficial Harm" in mc("status of Conrad", seat="Ada").text
    mc.refused("Conrad takes one harm", seat="Ada")


@pytest.mark.parametrize(
    ("line", "slots"),
    [
        ("in secret, Ada owes Bram a debt for the knife", {"reason": "the knife"}),
        ("Ada owes Bram a debt for the knife, in secret.", {"reason": "the knife"}),
        ("Ada gains the condition cursed in secret", {"condition": "cursed"}),
        ("Ada secretly takes a stain", {"track": "stains"}),
        ("Assistant, privately: Ada takes one harm and Bram takes two harm", {"amount": 1}),
        ("add a foe called Mole in secret", {"name": "Mole"}),
        ("Ada, give me a secret Stay Chill roll", {"move": "stay_chill"}),
        ("Ada, give me a Stay Chill, keep it secret", {"move": "stay_chill"}),
    ],
)
def test_any_command_can_be_secret(mc, line, slots):
    seen = [mc.table.sheet(name, name) for name in ("Ada", "Bram")]
    reply = mc(line)
    assert (reply.secret, reply.spoken, slots.items() - reply.slots.items()) == (True, "", set())
    assert [mc.table.sheet(name, name) for name in ("Ada", "Bram")] == seen
    assert "knife" not in mc("list the debts", seat="Ada").text


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("note that Ada feeds in secret", "feeds in secret"),
        ("Ada gains the condition secretly in love", "secretly in love"),
        ("Ada, roll Stay Chill to keep the secret", "keep the secret"),
        ("Ada, roll Stay Chill, not in secret", "Stay Chill"),
    ],
)
def test_to_speak_of_a_secret_makes_none(mc, line, kept):
    reply = mc(line)
    assert (reply.secret, kept in reply.text) == (False, True)


@pytest.mark.parametrize(
    ("secret", "line"),
    [
        ("set Ada's hunger to five in secret", "I gain one hunger"),
        ("Ada takes one aggravated harm in secret", "I heal one aggravated harm"),
    ],
)
def test_a_change_that_a_secret_swallows_is_answered_without_its_figure(mc, secret, line):
    mc(secret)
    assert mc(line, seat="Ada").text == "Ada: no change."
