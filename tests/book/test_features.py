"""Features and powers, written in the ways that the book writes them and with its numbers, as they play."""

import shutil

import pytest

from assistant.campaign import Campaign, books
from tests.play.seats import ADA, BRAM, Seat, lists

POWERS = """
# Stormcraft

**High Ground:** Using any Stormcraft Power against someone above you imposes Disadvantage on your roll.

### Weather Eye (Perk)
**When you Discern Vibes or Catch the Scent**, you have +1 Forward to those rolls.

## Level 1

### Far Sight (Passive)
**When you successfully Catch the Scent**, you gain +1 additional Hold.

Additionally, when you use that Move to read the sky, you may make one Hunger Check to gain +2 additional
Hold.

### Hail Fists
**When you ice your hands**, make a Hunger Check. For the rest of the scene, you deal +2 Harm with unarmed
attacks
and all Harm you inflict this way is Aggravated.

### Thunderclap
**When you gather the storm in one blow**, make a Hunger Check. Double the Harm you would deal and add 5.

### Forecast
**When you read the clouds**, (high, low or none) make a Hunger Check and roll +Wits. You may use this only
once per scene.

**On a 10+,** the sky speaks. You learn what tomorrow brings. It is never wrong. Take +1 Ongoing when you
act on it.

**On a 7-9,** the Storyteller chooses 1 complication:

- The rain comes just as you said that it would, and on the hour, but it falls on the wrong town
- You are soaked

### Frost Shape
Your breath always mists. This costs nothing and requires no roll.

**When you freeze your own flesh**, make a Hunger Check and roll +Resolve.

**On a 10+,** Hold 3. **On a 7-9,** Hold 2.

Spend Hold 1-for-1 on the following:

- **Icicles:** Grow spikes on your knuckles, gaining +1 Harm to unarmed attacks
- **Skates:** Cross any floor in a turn

### Mirage
The picture grows with its price:

- **1 Hunger Check:** A room.
- **2 Hunger Checks:** A street.

**When you bend the air**, roll +Shadow.

Everyone nearby sees a place of your choosing.

**On a 10+,** it works as described above.

### Downpour
**When you call the rain**, make 1 Hunger Check (or 2 if it is a dry month) and roll +Blood.

**On a 10+,** Hold 3.

Spend Hold 1-for-1 to:

- Soak someone
- Put out a fire

If there is a river, you may spend 2 Hold to flood it.

### Long Fog
**When you lay a fog**, make a number of Hunger Checks equal to the number of nights it is to last.

### Mist Walk (Passive)
Once you are hidden, you can make a Hunger Check to stay so while you move.

### Last Word (Passive)
Your lightning can kill.

Using Last Word costs you 1 Humanity.

### Work Loose
**When you wrench a stake from your own chest**, roll +Blood.

**On a 10+,** you pull the stake free!

### Electrify
**When you charge someone**, roll +Blood.

**On a 10+,** they glow.
"""
PLAYBOOK = """
# Stormborn

## Disciplines
Choose 2 to start: Stormcraft | Celerity | Presence

## Bane: Static
**When the air is heavy** (at Hunger 4+, during Frenzy, before rain, etc.) you twitch. Take a penalty equal
to your
Blood Potency (minimum 1) to **Slip Away** rolls until it passes.

## Compulsion: Wander
Until you leave, take an Ongoing penalty equal to your Blood Potency (minimum 1) to all rolls not aimed at
leaving.

## Clan Perks
***Heavy Hand:*** When you inflict Harm through hands-on violence (fists, clubs, etc.) add your Blood
Potency to the
Harm dealt (minimum +1).

***Signal:*** When you give an order to an ally and they follow it, they gain Advantage and +1 Forward on
the roll to
carry it out. You can only give one such order per scene.

## Archetypes
- **Squall:** Blood +2 | Shadow -1 | Resolve +1 | Demeanor +1 | Wits +0
"""
HUNTERS = """
# More Hunters

## Lifeguard

- **Hunting Stat:** +Resolve
- **Discipline:** Stormcraft
- **Merit:** *Strong Swimmer.* When you **Hunt** by the water, treat a roll of 6- as a 7-9.
- **Flaw:** *Sunburnt.* You have -1 Ongoing to **Influence** anyone from inland.
- **Humanity:** +1

## Alleycat

- **Hunting Stat:** +Wits
"""


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    folder = tmp_path_factory.mktemp("features")
    for name, text in (("a", POWERS), ("b", PLAYBOOK), ("c", HUNTERS)):
        (folder / f"{name}.md").write_text(text, encoding="utf-8")
    with Campaign.open(folder / "game.db") as taught:
        books.add(taught, [folder])
    return folder / "game.db"


@pytest.fixture
def mc(campaign, tmp_path):
    seat = Seat(shutil.copyfile(campaign, tmp_path / "game.db"), [ADA | {"hunger": 0}, BRAM])
    seat("add a foe called Conrad with twenty harm boxes")
    yield seat
    seat.table.close()


def checks(reply):
    return reply.text.count("Hunger Check: ")


def test_a_perk_applies_by_itself_on_its_moves_and_is_named(mc):
    reply = mc("Ada learns Stormcraft", "Ada discerns vibes, rolled six")
    assert (reply.roll["total"], reply.roll["offers"], "+1 Weather Eye" in reply.text) == (7, [], True)
    assert mc("Weather Eye doesn't count").roll["total"] == 6
    assert mc("Ada hunts").roll["modifier"] == 0


def test_extra_hold_comes_by_itself_and_more_for_its_price(mc):
    assert mc("Ada learns Far Sight", "Ada catches the scent, rolled ten").roll["offers"] == ["Far Sight"]
    assert mc["Ada"].holds[0].amount == 3 + 1
    assert checks(mc("apply Far Sight")) == 1
    assert mc["Ada"].holds[0].amount == 3 + 1 + 2


def test_a_lasting_power_changes_the_harm_of_claws_until_it_ends(mc):
    def dealt(words=""):
        mc(f"Bram dirties his claws against Conrad {words}, rolled six")
        harm = mc["Conrad"].harm
        mc("undo")
        return harm.superficial, harm.aggravated

    mc("Bram learns Hail Fists")
    assert dealt() == (2, 0)
    mc("Bram uses Hail Fists")
    assert (dealt(), dealt("with a knife"), mc["Bram"].at_work) == ((0, 4), (2, 0), ("hail_fists",))
    mc("Bram ends Hail Fists")
    assert dealt() == (2, 0)
    mc("undo", "new scene")
    assert dealt() == (2, 0)
    assert mc.refused("Ada ends Hail Fists", "does not have").text == "Ada does not have Hail Fists."


def test_doubled_harm(mc):
    mc("Bram learns Thunderclap", "Bram uses Thunderclap")
    mc("Bram dirties his claws against Conrad with Thunderclap, rolled six")
    assert mc["Conrad"].harm.superficial == 2 * 2 + 5


def test_a_tiers_bonus_that_hangs_on_the_fiction_is_offered_and_the_limit_holds(mc):
    reply = mc("Ada learns Forecast", "Ada uses Forecast, rolled ten")
    assert (checks(reply), reply.roll["offers"]) == (1, ["High Ground"])
    assert "You learn what tomorrow brings." in reply.spoken
    assert mc("Ada hunts, rolled nine").roll.items() >= {"total": 9, "offers": ["Forecast"]}.items()
    assert mc("apply Forecast").roll["total"] == 10
    mc.refused("Ada uses Forecast", "once a scene")


def test_an_option_is_not_cut_before_its_but(mc):
    assert (
        "but it falls on the wrong town"
        in mc("Ada learns Forecast", "Ada uses Forecast, rolled eight").spoken
    )


def test_a_price_list_before_the_trigger_is_charged_and_what_is_above_is_said(mc):
    reply = mc("Ada learns Mirage", "Ada uses Mirage, rolled ten")
    assert "sees a place of your choosing" in reply.spoken
    assert checks(mc("pick two")) == 2


def test_the_least_cost_is_charged_and_dearer_hold_costs_its_price(mc):
    assert checks(mc("Ada learns Downpour", "Ada uses Downpour, rolled ten")) == 1
    assert checks(mc("apply Downpour")) == 2
    mc("Ada asks question three")
    assert mc["Ada"].holds[0].amount == 1
    mc.refused("Ada asks question three", "1 of the 2 Hold")


def test_checks_by_a_number_of_the_players_are_asked_for(mc):
    assert lists(mc("Ada learns Long Fog", "Ada uses Long Fog")) == [("player", 1, 5)]
    assert checks(mc("pick three")) == 3


def test_a_passive_with_a_cost_can_be_used(mc):
    assert checks(mc("Ada learns Mist Walk", "Ada uses Mist Walk")) == 1
    mc("Ada learns Last Word", "Ada uses Last Word")
    assert mc["Ada"].humanity == 6


def test_a_power_for_the_staked_works_only_then(mc):
    mc("Ada learns Work Loose")
    mc.refused("Ada uses Work Loose", "is staked")
    mc("Ada is staked", "Ada uses Work Loose, rolled ten")
    assert mc["Ada"].state == "active"


def test_a_playbooks_bane_perks_and_compulsion(mc):
    mc("add a Squall Lifeguard Ancilla Stormborn called Lucian", "pick one and two")
    made = mc["Lucian"]
    assert (made.humanity, made.free_powers) == (4 + 1, ("Stormcraft", "Stormcraft", "Celerity"))
    assert mc("Lucian slips away, rolled ten").roll.items() >= {"modifier": -1, "offers": ["Static"]}.items()
    assert mc("set Lucian's hunger to four", "Lucian slips away, rolled ten").roll["modifier"] == -1 - 3
    mc("Lucian dirties his claws against Conrad with a knife, rolled eight")
    mc("Lucian dirties his claws against Conrad with a pistol, rolled eight")
    assert mc["Conrad"].harm.superficial == (2 + 3) + 2
    roll = mc("Lucian hunts with Strong Swimmer, rolled four").roll
    assert (roll["total"], roll["tier"]) == (4 + 1, "partial")
    assert "-3 Wander" in mc("Lucian's compulsion kicks in", "Lucian rolls wits").text


def test_a_gift_goes_to_the_ally_once_a_scene(mc):
    mc("add a Stormborn Squall called Lucian", "Lucian uses Signal on Ada")
    roll = mc("Ada hunts").roll
    assert (len(roll["dice"]), roll["modifier"]) == (3, 1)
    mc.refused("Lucian uses Signal on Bram", "once a scene")


def test_a_book_does_not_rewrite_an_entry_of_the_packs(mc):
    assert mc("set Bram's predator type to alleycat", "Bram hunts").roll["modifier"] == 2


def test_one_part_of_a_topic_in_prose_is_no_power(read):
    parts = (
        "### The Way\n**When you share your blood**, keep count.\n### Its End\nIt fades.\n### Its Use\nNone."
    )
    assert not read(f"# Blood\n## Bonds\nThey bind.\n{parts}").moves


@pytest.mark.parametrize(
    ("words", "change"),
    [
        ("You always roll Initiative with Advantage.", {"edge": "advantage", "only": ["initiative"]}),
        ("You have +1 Ongoing to Blood rolls.", {"amount": 1, "only": ["blood"]}),
        ("When you make a Remorse Check, roll with Disadvantage.", {"edge": "disadvantage", "to": "remorse"}),
        (
            "Add half your BP (rounded up) to Reposition rolls.",
            {"amount": "max(0, (blood_potency + 1) // 2)", "only": ["reposition"]},
        ),
        (
            "You have +1 Ongoing to Hunt. At BP 3+, this increases to +2.",
            {"amount": "2 if blood_potency >= 3 else 1", "only": ["hunt"]},
        ),
        ("Enemies have Disadvantage on attacks against you.", None),
        ("Anyone who tries to Influence you takes -1 Forward.", None),
        ("Guards roll to spot you with a Forward penalty equal to your BP.", None),
        ("You take +1 Forward for each ally nearby when you Stay Chill.", None),
        ("Add half your Blood Potency to Hunt.", None),
        ("You can never Influence with Advantage.", None),
    ],
)
def test_a_change_is_the_owners_and_has_the_right_number_or_is_left(read, words, change):
    move = read(f"## Level 1\n### Eddy (Passive)\n{words}").moves["eddy"]
    assert move.get("changes") == (change and [change])


def test_a_power_whose_name_is_a_verb_takes_an_object(mc):
    reply = mc("Ada learns Electrify", "Ada electrifies the manager")
    assert (reply.slots["move"], reply.slots["aim"]) == ("electrify", "the manager")


def test_several_checks_take_real_dice_one_after_another(mc):
    mc("Ada learns Long Fog", "we roll our own dice", "Ada uses Long Fog", "pick three")
    assert mc("one", "six", "one").status == "done"
    assert mc["Ada"].hunger == 2


def test_a_further_check_that_is_applied_takes_its_own_real_die(mc):
    mc("Ada learns Downpour", "we roll our own dice", "Ada uses Downpour", "six", "five and five")
    assert mc("apply Downpour", "two").status == "done"
    assert mc["Ada"].hunger == 1


def test_the_recap_has_a_powers_roll(mc):
    mc("Ada learns Forecast", "Ada uses Forecast, rolled ten")
    assert "Forecast: ten" in mc("recap").text


def test_claws_that_are_bared_with_a_lasting_power_switch_it_on(mc):
    assert mc("Bram learns Hail Fists", "Bram pops his claws with Hail Fists").roll is None
    assert mc["Bram"].at_work == ("hail_fists",)
    assert mc("Bram dirties his claws with Hail Fists").roll


def test_what_a_bane_makes_of_a_miss_is_read_out(read):
    text = "When you see fire, Stay Chill with Disadvantage. On a failure, you run until dawn."
    [change] = read(f"## Level 1\n### Eddy (Passive)\n{text}").moves["eddy"]["changes"]
    assert change["effects"] == [{"say": "You run until dawn.", "if": "tier in ['miss']"}]


def test_harm_that_hold_buys_is_an_offer_on_the_attacks_that_it_fits(mc):
    mc("Ada learns Frost Shape")
    assert mc("Ada dirties her claws, rolled ten").roll["offers"] == ["Frost Shape"]
    assert "deals 2 Harm" in mc("apply Frost Shape").text  # at least 1, and 1 more
    assert "deals 2 Harm" in mc("Ada dirties her claws with Frost Shape, rolled ten").text
    assert mc("Ada dirties her claws with a knife, rolled ten").roll["offers"] == []


def test_a_free_use_is_not_read_out_with_the_one_that_is_rolled(mc):
    assert "no roll" not in mc("Ada learns Frost Shape", "Ada uses Frost Shape").text
    assert "no roll" in mc("what does Frost Shape do").text
