"""What a secret changes is held back from the players until it is revealed."""

import pytest

from assistant.audio.overhearing.recorded import hear_lines
from assistant.conversation.history import markdown


def log(mc):
    return markdown(mc.game, mc.table.campaign.entries(), False)


def aloud(mc, *lines):
    return [reply for _, reply in hear_lines(mc.table, [f"Assistant, {line}" for line in lines])][-1]


def seen(mc, name, key):
    return mc.table.sheet(name, name)[key]


@pytest.mark.parametrize("ending", ["reveal that roll", "reveal Ada", "reveal everything"])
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
    assert "fear" not in reply.spoken + mc("repeat", seat="Ada").text
    if reply.recorded:
        assert "fear" not in mc("undo").spoken


def test_a_hidden_foe_is_not_there_for_a_player(mc):
    mc(
        "Ada hunts, rolled four",
        "add a foe called Conrad",
        "Ada claws Conrad, rolled nine",
        "Conrad takes one harm",
        "Conrad hits Bram",
        "two",
    )
    told = " ".join(mc(line, seat="Ada").text for line in ("recap", "history", "repeat", "why that total"))
    assert ("Conrad" in told, "Claws" in told, seen(mc, "Bram", "harm")["superficial"]) == (False, False, 0)
    mc.refused("status of Conrad", "no character called", status="unclear", seat="Ada")
    mc("reveal Conrad")
    assert "2 superficial Harm" in mc("status of Conrad", seat="Ada").text
    assert ("Claws" in mc("recap", seat="Ada").text, seen(mc, "Bram", "harm")["superficial"]) == (True, 2)
    mc.refused("Conrad takes one harm", "act only for", seat="Ada")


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
        ("note for the story that Ada feeds in secret", "feeds in secret"),
        ("Ada gains the condition secretly in love", "secretly in love"),
        ("Ada, roll Stay Chill to keep the secret", "keep the secret"),
        ("Ada, roll Stay Chill, not in secret", "Stay Chill"),
    ],
)
def test_to_speak_of_a_secret_makes_none(mc, line, kept):
    reply = mc(line)
    assert (reply.secret, kept in reply.text) == (False, True)


@pytest.mark.parametrize(
    ("secret", "line", "answer", "truth"),
    [
        ("set Ada's hunger to five in secret", "I gain one hunger", "Ada: Hunger up to 4.", 5),
        ("set Ada's hunger to one in secret", "I make a hunger check, rolled two", "Hunger up to 4.", 1),
        ("Ada is staked in secret", "I hunt, rolled three", "Hunger up to 4.", 4),
    ],
)
def test_a_player_is_answered_by_the_sheet_that_they_know(mc, secret, line, answer, truth):
    mc(secret)
    assert answer in mc(line, seat="Ada").text
    assert mc["Ada"].hunger == truth


def test_a_secret_outlasts_its_scene_and_the_mc_is_reminded(mc):
    reply = mc("Ada gains the condition cursed in secret", "new scene")
    assert ("reveal" in reply.text, "reveal" in reply.spoken) == (True, False)
    assert seen(mc, "Ada", "conditions") == []


def test_revealing_a_roll_or_a_foe_reveals_nothing_else(mc):
    mc("add a foe called Conrad", "add a foe called Varga", "Ada gains the condition cursed in secret")
    mc("Ada gains the condition stalked by Conrad", "Ada gains the condition hunted by Varga")
    mc("Ada hunts in secret, rolled three", "reveal that roll")
    assert (seen(mc, "Ada", "hunger"), seen(mc, "Ada", "conditions")) == (4, [])
    mc("new scene", "reveal Conrad")
    assert seen(mc, "Ada", "conditions") == ["stalked by Conrad"]
    mc("reveal Ada")
    assert sorted(seen(mc, "Ada", "conditions")) == ["cursed", "stalked by Conrad"]
    assert "Varga" not in log(mc)


@pytest.mark.parametrize("words", ["stalked by Conrad", "stalked by Conrda", "the sheriff's pet"])
def test_words_that_name_a_hidden_foe_wait_for_them(mc, words):
    reply = mc("add a foe called Sheriff Conrad", f"Ada gains the condition {words}")
    assert (reply.secret, "reveal Sheriff Conrad" in reply.text, words in log(mc)) == (True, True, False)
    mc("reveal Conrad")
    assert (seen(mc, "Ada", "conditions"), words in log(mc)) == ([words], True)


def test_a_revealed_foe_keeps_a_name_that_holds_a_hidden_ones(mc):
    mc("add a foe called Guard", "add a foe called Guard 2", "reveal Guard 2", "Guard 2 takes one harm")
    assert not mc("Ada gains the condition marked by Guard 2").secret
    assert "Guard 2 takes" in mc("recap", seat="Ada").text


def test_a_players_debt_to_a_new_name_is_theirs_to_see_even_if_it_is_a_hidden_foes(mc):
    mc("add a foe called Conrad with three armour")
    new, guessed = (mc(f"I owe {name} a debt", seat="Ada").text for name in ("Walter", "Conrad"))
    assert new.replace("Walter", "Conrad") == guessed
    assert mc("who do I owe", seat="Ada").text == "Ada owes Walter a Debt.\nAda owes Conrad a Debt."
    assert (mc.table.sheet("Conrad", "Ada")["armour"], mc["Conrad"].armour) == (0, 3)


def test_a_foe_named_aloud_is_answered_aloud_without_its_figures_and_stays_off_the_phones(mc):
    mc("add a foe called Conrad with a pistol and three armour")
    reply = aloud(mc, "Ada dirties her claws against Conrad with a knife, rolled ten")
    assert ("ten" in reply.spoken, "Armour" in reply.spoken, "Armour" in reply.text) == (True, False, True)
    assert "two Harm" in aloud(mc, "Conrad hits Bram").spoken
    told = " ".join(mc(line, seat="Bram").text for line in ("repeat", "recap", "why that total")) + log(mc)
    assert ("Conrad" in told, "Claws" in told, seen(mc, "Bram", "harm")["superficial"]) == (False, True, 2)


def test_a_foe_made_aloud_has_its_figures_spoken(mc):
    assert (
        "Armour stops one" in aloud(mc, "add a foe called Ilse with one armour", "Ilse takes two harm").spoken
    )
    assert "Ilse" not in log(mc) + mc("repeat", seat="Ada").text


@pytest.mark.parametrize(
    ("lines", "total", "shown"),
    [
        (["Ada hunts, rolled eight", "Bram hinders Ada in secret, rolled ten"], 6, "-2 from the MC"),
        (
            ["Ada gains the condition cursed, minus one, in secret", "Ada hunts, rolled eight"],
            7,
            "-1 from the MC",
        ),
        (["set Ada's blood to two in secret", "Ada hunts, rolled eight"], 10, "+2 from the MC"),
    ],
)
def test_a_secret_that_moves_an_open_roll_is_an_amount_from_the_mc(mc, lines, total, shown):
    mc(*lines)
    told = mc("why that total", seat="Ada").text + mc("repeat", seat="Ada").text + log(mc)
    assert (mc.table.last_roll("Ada")["total"], mc.game.latest_roll("Ada").total) == (total, total)
    assert (told.count(shown), "Hinder" in told, "cursed" in told) == (3, False, False)


@pytest.mark.parametrize(("roll", "reveal"), [("hunts in secret", "that roll"), ("claws Conrad", "Conrad")])
def test_a_revealed_roll_does_not_name_the_secret_that_moved_it(mc, roll, reveal):
    mc("add a foe called Conrad", "Ada gains the condition cursed, minus one, in secret")
    mc(f"Ada {roll}, rolled eight", f"reveal {reveal}")
    told = mc("why that total", seat="Ada").text + mc("repeat", seat="Ada").text + log(mc)
    assert ("-1 from the MC" in told, "cursed" in told) == (True, False)


def test_a_secret_disadvantage_asks_no_third_die_of_the_player(mc):
    mc("Ada takes disadvantage ongoing in secret")
    totals = {mc("I stay chill, rolled six and five", seat="Ada").roll["total"] for _ in range(12)}
    assert len(totals) > 1 and totals <= set(range(6, 12))


def test_a_secret_roll_leaves_the_open_one_on_the_phones(mc):
    mc("Ada hunts, rolled eight", "Ada stays chill in secret, rolled four")
    assert (mc.table.last_roll("Ada")["total"], mc.table.last_roll()["total"]) == (8, 4)


@pytest.mark.parametrize(
    ("before", "line"),
    [
        (["reveal Conrad", "Conrad hits Ada"], "3 in secret"),
        (["we roll our own dice", "Ada hunts"], "3 in secret"),
        (["Ada feeds, rolled eight", "pick one"], "pick 2 in secret"),
        (["Ada feeds, rolled eight", "pick one"], "something else in secret"),
        ([], "start a fight in secret"),
        (["the coterie talks it out, in secret"], "reroll for Ada"),
    ],
)
def test_in_secret_is_never_ignored(mc, before, line):
    mc("add a foe called Conrad", *before)
    known = log(mc), [mc.table.sheet(name, name) for name in ("Ada", "Bram")], mc.table.last_roll("Ada")
    reply = mc(line)
    assert (reply.secret, reply.spoken, mc.table.sitting("Ada").game.fight) == (True, "", None)
    assert (
        log(mc),
        [mc.table.sheet(name, name) for name in ("Ada", "Bram")],
        mc.table.last_roll("Ada"),
    ) == known


def test_a_correction_in_secret_makes_a_whole_group_move_secret(mc):
    known = log(mc), mc.table.sitting("Ada").game.sheets
    reply = mc("the coterie sates its hunger", "correction, in secret")
    game = mc.table.sitting("Ada").game
    assert (reply.secret, game.rolls, game.lists, game.gathering) == (True, (), (), None)
    assert (log(mc), game.sheets) == known


@pytest.mark.parametrize("line", ["new scene in secret", "rename Ada to Eve in secret"])
def test_what_cannot_be_secret_is_refused(mc, line):
    mc.refused(line, "cannot be kept from the players")


def test_a_typed_note_is_private_and_a_spoken_one_is_not(mc):
    assert mc("note that Conrad is the killer").spoken == ""
    assert "Prince" in aloud(mc, "note that the Prince has fled").spoken
    assert "rains" in mc("note for the story that it rains").spoken
    told = aloud(mc, "read the notes").spoken + mc("previously on").spoken + log(mc)
    assert (told.count("killer"), told.count("Prince"), told.count("rains")) == (0, 3, 3)
    assert "Prince" not in mc("repeat", seat="Ada").text


@pytest.mark.parametrize("answer", ["pick two", "something else", "skip", "you choose"])
def test_a_list_that_is_answered_in_secret_stays_open_for_the_players_alone(mc, answer):
    mc("Bram hunts, rolled eight", "Ada feeds, rolled eight")
    before = mc.table.lists("Ada"), mc("what's pending", seat="Ada").text, mc("what's pending").spoken
    mc(f"{answer} in secret")
    assert (
        mc.table.lists("Ada"),
        mc("what's pending", seat="Ada").text,
        mc("what's pending").spoken,
    ) == before
    assert [(each["character"], each["chooser"]) for each in mc.table.lists()] == [
        ("Ada", "mc"),
        ("Bram", "player"),
    ]
    mc("Corvin stays chill, rolled ten", "correction, rolled nine")
    assert mc.table.lists("Ada") == before[0]
    assert not any(mc(line).secret for line in ("pick one", "skip"))  # Ada's complication, and Bram's list
    assert (mc.table.lists(), mc.table.lists("Ada")) == ([], before[0])
    mc("reveal Ada")
    assert mc.table.lists("Ada") == []


def test_a_player_may_answer_a_list_that_is_half_answered_in_secret(mc):
    mc("Ada hunts, rolled ten", "pick one in secret")  # A full Hunt chooses two.
    assert [each["pick"] for each in mc.table.lists("Ada")] == [2]
    assert [each["pick"] for each in mc("pick three", seat="Ada").choices] == [1]
    assert mc.table.lists() == []
    mc("pick one", seat="Ada")
    assert (mc.table.lists("Ada"), mc.game.veiled_lists) == ([], ())


def test_a_list_that_the_players_have_seen_close_does_not_come_back(mc):
    mc("Ada hunts, rolled ten", "pick one in secret")
    mc("pick one and two", seat="Ada")
    assert mc.table.lists("Ada") == []
    mc.refused("I help Ada", "Too late", seat="Bram")


def test_secrets_do_not_put_a_roll_out_of_a_helpers_reach(mc):
    mc("Ada stays chill, rolled six", *["roll a d six in secret"] * 85)
    assert "Ada, Stay Chill: seven" in mc("I help Ada, rolled eleven", seat="Bram").text


def test_a_secret_pick_does_not_make_a_helpers_dice_too_late(mc):
    mc("Ada hunts, rolled nine", "we roll our own dice", "Bram helps Ada", "pick one in secret")
    mc("Ada stays chill, rolled ten")
    assert "Ada, Hunt: ten" in mc("rolled ten", seat="Bram").text


def test_an_npc_whom_a_player_makes_is_open_though_a_hidden_foe_has_that_name(mc):
    mc("add a foe called Varga with two armour")
    mc("I owe Varga a debt", seat="Bram")
    reply = mc("I dirty my claws against Varga with a two harm weapon, rolled eight", seat="Bram")
    assert ("Varga takes 2 Harm" in reply.text, "Varga takes two Harm" in reply.spoken) == (True, True)
