"""Every move at every tier. Expected values are those of the rules text; Ada's stats are all 0."""

import pytest

from tests.play.seats import ADA, BRAM, CORVIN, bonuses, lists

MISS, PARTIAL, FULL, ADVANCED = 6, 7, 10, 12
TIERS = {MISS: "miss", PARTIAL: "partial", FULL: "full", ADVANCED: "advanced"}
P, MC = "player", "mc"

# What is said, the dice, the lists that open, then Hunger (from 3), Hold, and words of the reply.
OUTCOMES = [
    ("charms", MISS, [(MC, 2, 6)], 4, 0, "unlisted"),
    ("charms", PARTIAL, [(MC, 1, 6)], 3, 0, "follows up"),
    ("charms", FULL, [], 3, 0, "follows up"),
    ("charms", ADVANCED, [], 3, 1, "follows up"),
    ("discerns vibes", MISS, [], 4, 1, "may mislead"),
    ("discerns vibes", PARTIAL, [], 3, 1, "seven questions"),
    ("discerns vibes", FULL, [], 3, 3, "seven questions"),
    ("discerns vibes", ADVANCED, [], 3, 4, "+1 forward to Influence"),
    ("catches the scent", MISS, [], 4, 0, "ask Ada one question"),
    ("catches the scent", PARTIAL, [], 3, 1, "+1 ongoing"),
    ("catches the scent", FULL, [], 3, 3, "nine questions"),
    ("catches the scent", ADVANCED, [], 3, 4, "+2 ongoing"),
    ("stays chill", MISS, [], 4, 0, "falls apart"),
    ("stays chill", PARTIAL, [], 3, 0, "a price"),
    ("stays chill", FULL, [], 3, 0, "Immune this scene"),
    ("stays chill", ADVANCED, [], 3, 2, "Discern Vibes or Catch the Scent"),
    ("slips away", MISS, [(MC, 2, 5)], 4, 0, "still moves 1 Range"),
    ("slips away", PARTIAL, [(P, 1, 5), (MC, 1, 5)], 3, 0, "1 Range"),
    ("slips away", FULL, [(P, 1, 5)], 3, 0, "1 Range"),
    ("slips away", ADVANCED, [(P, 2, 5)], 3, 0, "Clairvoyance"),
    ("repositions", MISS, [(MC, 1, 4)], 4, 0, "Blocked"),
    ("repositions", PARTIAL, [(P, 1, 6), (MC, 1, 4)], 3, 0, "moves 1 Range"),
    ("repositions", FULL, [(P, 2, 6)], 3, 0, "moves 1 Range"),
    ("repositions", ADVANCED, [(P, 2, 6)], 3, 0, "2 Ranges, and an ally"),
    ("dirties her claws", MISS, [(MC, 2, 5)], 4, 0, "no Harm"),
    ("dirties her claws", PARTIAL, [(P, 1, 4), (MC, 1, 5)], 3, 0, "deals 1 Harm"),
    ("dirties her claws", FULL, [(P, 2, 4)], 3, 0, "deals 1 Harm"),
    ("dirties her claws", ADVANCED, [(P, 1, 3), (P, 2, 4)], 3, 0, "Aggravated"),
    ("hunts", MISS, [], 4, 0, "make a move"),
    ("hunts", PARTIAL, [(P, 1, 5)], 3, 0, "name a complication"),
    ("hunts", FULL, [(P, 2, 5)], 3, 0, "prey"),
    ("hunts", ADVANCED, [(P, 3, 5), (MC, 1, 4)], 3, 0, "ideal vessel"),
    ("feeds", MISS, [(MC, 2, 5)], 2, 0, "Stains up to 1"),
    ("feeds", PARTIAL, [(P, 1, 5), (MC, 1, 5)], 2, 0, "Hunger down to 2"),
    ("feeds", FULL, [(P, 2, 5)], 1, 0, "Masquerade"),
    ("feeds", ADVANCED, [(P, 2, 5)], 0, 0, "Embrace"),
    ("feeds from an animal", MISS, [(MC, 2, 6)], 2, 0, "Stains up to 1"),
    ("feeds from an animal", PARTIAL, [(P, 1, 6), (MC, 1, 6)], 2, 0, "Stain"),
    ("feeds from a blood bag", FULL, [(P, 2, 6)], 2, 0, "Stain"),
    ("feeds from a blood bag", ADVANCED, [(P, 2, 6)], 0, 0, "Stain"),
    ("protects the coterie", MISS, [], 4, 0, "in full"),
    ("protects the coterie", PARTIAL, [(MC, 2, 4)], 3, 0, "Only Ada"),
    ("protects the coterie", FULL, [], 3, 0, "one other"),
    ("protects the coterie", ADVANCED, [(P, 1, 2)], 3, 0, "second person"),
]


@pytest.fixture
def mc(seat):
    return seat(advanced="always")


@pytest.mark.parametrize(("move", "dice", "opened", "hunger", "hold", "words"), OUTCOMES)
def test_outcome(mc, move, dice, opened, hunger, hold, words):
    reply = mc(f"Ada {move}, rolled {dice}")
    assert (reply.roll["tier"], lists(reply)) == (TIERS[dice], opened)
    assert reply.status == ("asking" if opened else "done")
    assert (mc["Ada"].hunger, sum(each.amount for each in mc["Ada"].holds)) == (hunger, hold)
    assert words in reply.text


@pytest.mark.parametrize(
    ("said", "modifier"),
    [
        ("intimidates", 3),
        ("gossips", 1),
        ("charms", 3),
        ("lies", 1),
        ("lies with wits", -2),
        ("discerns vibes", 3),
        ("catches the scent", 2),
        ("stays chill", -1),
        ("slips away", 1),
        ("repositions", 2),
        ("dirties his claws", 2),
        ("hunts", 2),
        ("feeds", 2),
        ("protects the coterie", -1),
    ],
)
def test_each_move_has_its_stat_and_marks_no_surge(mc, said, modifier):
    assert mc(f"Bram {said}").roll["modifier"] == modifier
    assert set(vars(mc["Bram"].surges).values()) == {0}


@pytest.mark.parametrize(
    ("predators", "modifier"),
    [
        ("Alleycat, Farmer, Organovore", 2),
        ("Bagger, Blood Leech, Roadside Killer, Sandman, Trapdoor", 1),
        ("Cleaver, Consensualist, Extortionist, Osiris, Scene Queen, Siren, Tithe Collector", 3),
        ("Graverobber", -1),
        ("Grim Reaper, Pursuer, Tourist Hunter", -2),
    ],
)
def test_hunt_goes_by_predator_type(mc, predators, modifier):
    for predator in predators.split(", "):
        assert mc(f"set Bram's predator type to {predator}", "Bram hunts").roll["modifier"] == modifier


def test_a_montero_cannot_hunt(seat):
    seat([ADA | {"predator": "Montero"}]).refused("Ada hunts, choleric", "Montero")


@pytest.mark.parametrize(
    ("roll", "picks", "expected"),
    [
        ("feeds, rolled ten", ["pick two"], {"superficial": 1}),
        ("feeds, rolled ten", ["heal aggravated"], {"aggravated": 0}),
        ("feeds, rolled ten", ["pick four"], {"bonuses": [("advantage", "forward")]}),
        ("feeds from an animal, rolled ten", ["pick six"], {"stains": 0}),
        ("feeds, rolled seven", ["skip", "they fight back"], {"superficial": 4}),
        ("feeds, rolled seven", ["skip", "pick four"], {"hunger": 3}),
        ("feeds from an animal, rolled seven", ["skip", "pick six"], {"aggravated": 2}),
        ("repositions, rolled ten", ["pick five"], {"bonuses": [(1, "forward")]}),
        ("repositions, rolled three", ["pick three"], {"bonuses": [(-1, "forward")]}),
        ("dirties her claws, rolled three", ["pick three"], {"bonuses": [(-1, "forward")]}),
        ("protects the coterie, rolled seven", ["pick one"], {"superficial": 4}),
        ("protects the coterie, rolled seven", ["one, aggravated"], {"aggravated": 2}),
        (
            "protects the coterie, rolled seven",
            ["pick two and four"],
            {"bonuses": [(-1, "forward")], "hunger": 4},
        ),
        ("slips away, rolled ten", ["pick four"], {}),
    ],
)
def test_a_picked_option_changes_the_sheet(seat, roll, picks, expected):
    mc = seat([ADA | {"harm": {"superficial": 3, "aggravated": 1}, "stains": 1}])

    def tracks():
        ada = mc["Ada"]
        return vars(ada.harm) | {"hunger": ada.hunger, "stains": ada.stains, "bonuses": bonuses(ada)}

    mc(f"Ada {roll}")
    before = tracks()
    mc(*picks)
    assert tracks() == before | expected


def test_influence_asks_for_an_approach(mc):
    asked = mc("Bram influences, rolled seven")
    assert (asked.status, asked.roll) == ("asking", None)
    assert mc("by gossip").roll["total"] == 8


def test_following_up_gives_both_plus_one_forward_once(mc):
    mc.refused("Ada follows up with Bram", "nothing of that kind")
    mc("Ada charms, rolled seven")
    assert bonuses(mc["Ada"]) == []
    mc.refused("Ada follows up with Ada", "another member")
    mc("Ada follows up with Bram")
    assert bonuses(mc["Ada"]) == bonuses(mc["Bram"]) == [(1, "forward")]
    mc.refused("Ada follows up with Corvin", "nothing of that kind")


def test_one_unlisted_complication_stands_for_two(mc):
    assert mc("Ada charms, rolled three", "something else").status == "done"
    assert mc.game.lists == ()


def test_advanced_influence_repeats_with_no_dice_and_no_cost(mc):
    mc("Ada charms, choleric, rolled twelve", "Ada takes plus one forward")
    reply = mc("Ada influences again")
    assert (reply.roll, mc["Ada"].holds, mc["Ada"].surges.choleric) == (None, (), 1)
    assert "no dice: full hit" in reply.text
    assert bonuses(mc["Ada"]) == [(1, "forward")]
    mc.refused("Ada influences again", "no Hold that repeats")


def test_a_missed_discern_gives_one_question_that_may_mislead(mc):
    assert "mislead" in mc("Ada discerns vibes, rolled three", "Ada asks who has leverage over them").text
    mc.refused("Ada asks question one", "no Hold")


def test_advanced_discern_helps_influence_alone_and_only_this_scene(mc):
    mc("Ada discerns vibes, rolled twelve")
    assert mc("Ada hunts").roll["modifier"] == 0
    assert [mc("Ada charms, rolled seven").roll["modifier"] for _ in range(2)] == [1, 0]
    assert mc("Ada discerns vibes, rolled twelve", "new scene", "Ada charms").roll["modifier"] == 0


@pytest.mark.parametrize("move", ["discerns vibes", "catches the scent"])
def test_any_question_costs_two_advanced_hold(mc, move):
    mc(f"Ada {move}, rolled ten")
    mc.refused("Ada asks any question", "no Hold that buys")
    mc("new scene", f"Ada {move}, rolled twelve", "Ada spends two hold to ask who paid the sheriff")
    assert mc["Ada"].holds[0].amount == 2
    mc("Ada asks question one")
    mc.refused("Ada asks any question", "no Hold that buys")


@pytest.mark.parametrize(("dice", "bonus"), [(7, 1), (10, 1), (12, 2)])
def test_acting_on_the_answers_is_ongoing(mc, dice, bonus):
    mc(f"Ada catches the scent, rolled {dice}", "Ada acts on the answers")
    assert [mc("Ada hunts").roll["modifier"] for _ in range(2)] == [bonus, bonus]


def test_hold_is_kept_by_its_source(mc):
    mc("Ada discerns vibes, rolled seven")
    mc.refused("Ada asks what happened here recently", "no Hold")
    mc("Ada catches the scent, rolled ten")
    assert mc("Ada asks question two").text == "Discern Vibes or Catch the Scent?"
    mc("Catch the Scent", "Ada asks question nine")
    assert [(hold.move, hold.amount) for hold in mc["Ada"].holds] == [
        ("discern_vibes", 1),
        ("catch_the_scent", 1),
    ]


def test_advanced_stay_chill_buys_from_either_list(mc):
    mc("Ada resists fear, rolled twelve", "Ada asks what they want most", "Ada asks where they went")
    assert (mc["Ada"].holds, mc["Ada"].immunities) == ((), ("fear",))
    mc("new scene")
    assert mc["Ada"].immunities == ()


@pytest.mark.parametrize(
    ("said", "harm"), [("Bram claws", 2), ("Ada claws", 1), ("Bram claws with a three harm weapon", 3)]
)
def test_the_harm_dealt_is_the_weapons_or_else_blood(mc, said, harm):
    assert f"deals {harm} Harm" in mc(f"{said}, rolled eight").text
    assert f"{harm + 1} in all" in mc("pick one").text


def test_the_next_ally_to_attack_has_plus_one(mc):
    mc("Ada dirties her claws, rolled ten", "pick three and four")
    said = ["Ada claws", "Corvin hunts", "Corvin claws", "Corvin claws"]
    assert [mc(line).roll["modifier"] for line in said] == [0, 0, 1, 0]


def test_harm_from_the_foe_is_asked_for_and_taken_once(mc):
    assert "how much" in mc("Ada claws, rolled three", "they also inflict harm").text
    mc.restart()
    assert lists(mc("two")) == [(MC, 1, 4)]
    mc("undo", "Ada takes one aggravated harm", "pick two")
    assert (vars(mc["Ada"].harm), mc.game.lists) == ({"superficial": 0, "aggravated": 1}, ())


def test_advanced_claws_is_a_full_hit_or_a_partial_feed(mc):
    reply = mc("Ada claws, rolled twelve", "aggravated")
    assert "1 Aggravated Harm" in reply.text
    assert lists(reply) == [(P, 2, 4)]
    reply = mc("undo", "feed instead")
    assert (lists(reply), reply.roll, mc["Ada"].hunger) == ([(P, 1, 5), (MC, 1, 5)], None, 2)


def test_the_embrace_needs_a_person_an_advanced_hit_and_its_confirmation(mc):
    for roll in ("Bram feeds, rolled eight", "Bram feeds from an animal, rolled twelve"):
        mc(roll)
        mc.refused("confirm Embrace", "not on offer")
    assert mc("set Ada's hunger to five", "Ada feeds, rolled twelve", "Embrace").status == "asking"
    mc.refused("yes", "confirm Embrace")
    assert (mc["Ada"].hunger, mc["Ada"].stains) == (2, 0)
    assert mc("confirm Embrace").choices == []
    assert (mc["Ada"].hunger, mc["Ada"].stains) == (0, 3)


def test_healing_aggravated_takes_both_picks(mc):
    mc("Ada feeds, rolled seven")
    mc.refused("heal aggravated", "takes 2 picks")
    mc("Ada feeds, rolled ten", "pick one")
    mc.refused("heal aggravated", "takes 2 picks")


def test_protect_comes_once_a_scene_each_and_can_cost_all_hold(mc):
    mc("Ada discerns vibes, rolled ten", "Ada protects the coterie, rolled seven", "pick three and four")
    assert mc["Ada"].holds == ()
    mc.refused("Ada protects the coterie", "once a scene")
    mc("Bram protects the coterie", "new scene", "Ada protects the coterie")


def test_advanced_protect_can_reposition_as_a_ten(mc):
    assert lists(mc("Ada protects the coterie, rolled twelve", "pick two")) == [(P, 2, 6)]


@pytest.mark.parametrize(
    ("humanity", "dice", "hunger", "words"),
    [
        (10, "one and four", 3, "eat, drink"),
        (8, "one and three", 4, "fully human"),
        (7, "four", 3, "an hour"),
        (6, "three", 4, "at -1"),
        (5, "six", 3, "at -2"),
        (4, "six", 3, "no food"),
        (3, "six", 3, "mystery"),
    ],
)
def test_blush_is_a_hunger_check_and_says_what_humanity_allows(seat, humanity, dice, hunger, words):
    mc = seat([ADA | {"humanity": humanity}])
    reply = mc(f"Ada uses blush of life, rolled {dice}")
    assert (reply.roll, reply.slots["move"], mc["Ada"].hunger, mc["Ada"].blush) == (
        None,
        "blush_of_life",
        hunger,
        True,
    )
    assert words in reply.text


def test_blush_has_no_advantage_below_humanity_eight_and_no_check_if_advanced(mc):
    mc.refused("Ada uses blush of life, rolled one and four", "one die, not 2")
    mc("Ada advances blush of life", "Ada uses blush of life, rolled one", "new scene")
    assert (mc["Ada"].hunger, mc["Ada"].blush) == (3, True)
    mc("new night")
    assert not mc["Ada"].blush


def test_blush_at_high_humanity_adds_two_to_human_activities(seat):
    mc = seat([BRAM | {"humanity": 9}, CORVIN | {"humanity": 8}])
    human = "rolls demeanor for an ordinary human activity"
    assert mc(f"Bram {human}").roll["modifier"] == 3
    mc("Bram uses blush of life", "Corvin uses blush of life")
    said = [f"Bram {human}", f"Bram {human}", "Bram rolls demeanor", f"Corvin {human}"]
    assert [mc(line).roll["modifier"] for line in said] == [5, 5, 3, 0]


def test_faking_intimacy_goes_by_humanity(mc):
    def modifier(humanity):
        roll = mc(f"set Bram's humanity to {humanity}", "Bram fakes intimacy").roll
        return roll and roll["modifier"]

    assert [modifier(humanity) for humanity in (8, 7, 6, 5)] == [None, 3, 2, 1]
    mc("set Bram's humanity to four")
    mc.refused("Bram fakes intimacy", "at Humanity 4")
