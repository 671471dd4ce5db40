"""How powers are written, and what each way must and must not be taken for."""

import pytest

WHEN = "**When you stir the water**, "
ROLL = WHEN + "make a Hunger Check and roll +Wits."
TIERS = ("**On a 10+,** it works.", "**On a 7–9,** it half works.", "**On a 6-,** it fails.")
LIST = "- It is loud\n- It is slow\n- It is cold"
OTHER_LIST = "- You are seen\n- You are soaked"
CHECK, WORSE, BETTER = ({"check": "hunger"} | e for e in ({}, {"advantage": -1}, {"advantage": 1}))
FORWARD = {"bonus": {"amount": 1}}


def applied(holder):
    """A bonus with a `when` is only an offer."""
    return [e for e in holder.get("effects", ()) if "say" not in e and "when" not in e.get("bonus", ())]


def spoken(holder):
    return " ".join(effect["say"] for effect in holder.get("effects", ()) if "say" in effect)


def offered(move, tier):
    """Each list of a tier: who picks, how many, and from how many."""
    return [
        (effect.get("chooser", "player"), effect.get("pick", 1), len(move["lists"][effect["choose"]]))
        for effect in applied(move[tier])
        if "choose" in effect
    ]


@pytest.mark.parametrize(
    ("words", "stats", "modifiers"),
    [
        ("roll +Wits.", ["wits"], []),
        ("roll+Demeanour.", ["demeanor"], []),
        ("roll 2d6 + Shadow:", ["shadow"], []),
        ("roll **+Resolve**.", ["resolve"], []),
        ("name a shore that can be seen, and roll +Wits.", ["wits"], []),
        ("test the water (roll +Wits).", ["wits"], []),
        ("roll with Blood.", ["blood"], []),
        ("name a river, then roll +Wits.", ["wits"], []),
        ("lock eyes with them and roll +Wits.", ["wits"], []),
        ("roll +Blood or +Wits.", ["blood", "wits"], []),
        ("roll +Blood or +Wits (your choice).", ["blood", "wits"], []),
        ("roll +Blood or Wits, whichever is higher.", ["blood", "wits"], []),
        ("roll +Blood, +Shadow, or +Wits.", ["blood", "shadow", "wits"], []),
        ("roll with the higher of Blood and Wits.", ["blood", "wits"], []),
        ("roll +Blood Potency.", None, ["blood_potency"]),
        ("roll +Wits + your Blood Potency.", ["wits"], ["blood_potency"]),
        ("roll +Wits with Advantage.", ["wits"], ["advantage"]),
        ("roll +Wits -1.", ["wits"], [-1]),
        ("roll +Wits (with Advantage if it is raining).", ["wits"], []),
        ("roll +Wits. If it is raining, take +1 to the roll.", ["wits"], []),
        ("roll +Wits. The target may roll +Resolve to resist.", ["wits"], []),
        ("the target must make a Hunger Check and roll +Blood; you roll +Wits.", ["wits"], []),
    ],
)
def test_the_stat(power, words, stats, modifiers):
    move = power(WHEN + words, *TIERS)
    assert move.get("stats") == stats
    assert [each.get("edge") or each["amount"] for each in move.get("modifiers", ())] == modifiers
    assert "needs" not in move
    assert not applied(move)


@pytest.mark.parametrize(
    "words",
    [
        "roll +Blood to push or +Wits to pull.",
        "roll +Blood (on land) or +Wits (at sea).",
        "roll +Blood or +Wits, whichever is lower.",
        "roll +Blood or +Wits, depending on the tide.",
        "roll +Blood or +Wits (Storyteller's call).",
        "roll +Blood. Against a vampire, roll +Wits instead.",
        "roll +the stat that fits.",
        "roll +Cunning.",
    ],
)
def test_a_stat_that_hangs_on_the_fiction_is_asked_for(power, words):
    assert "stat" in power(WHEN + words, *TIERS)["needs"]


@pytest.mark.parametrize("words", ["roll +Wits.", "make a Hunger Check and roll +Wits."])
def test_what_was_understood_is_not_read_out_as_well(power, words):
    move = power(WHEN + words, *TIERS)
    assert (spoken(move).strip(), move.get("text")) == ("", None)


def test_what_bears_on_a_roll_and_was_not_read_is_spoken(power):
    move = power(ROLL + " In the rain, roll with Advantage.", "Against fish, no roll is needed.", *TIERS)
    assert spoken(move).strip() == "In the rain, roll with Advantage. Against fish, no roll is needed."


@pytest.mark.parametrize(
    ("words", "costs"),
    [
        ("make a Hunger Check and roll +Wits.", [CHECK]),
        ("make a **Hunger Check** with **Disadvantage**, then roll +Wits.", [WORSE]),
        ("make a Hunger Check (with Advantage) and roll +Wits.", [BETTER]),
        ("make two Hunger Checks and roll +Wits.", [CHECK, CHECK]),
        ("make 3 Hunger Checks with Disadvantage and roll +Wits.", [WORSE] * 3),
        ("roll +Wits and make a Hunger Check.", [CHECK]),
        ("spend a scene on it, make a Hunger Check, and roll +Wits.", [CHECK]),
        ("it boils. Make a Hunger Check. Then roll +Wits.", [CHECK]),
        ("you may make a Hunger Check and roll +Wits.", [CHECK]),
        ("mortals obey. Against vampires, make a Hunger Check and roll +Wits.", [CHECK]),
        ("make a Hunger Check. Against vampires, roll +Wits.", [CHECK]),
        ("gain +1 Hunger and roll +Wits.", [{"add": "hunger", "amount": 1}]),
        ("gain 2 Hunger (no Hunger Check) and roll +Wits.", [{"add": "hunger", "amount": 2}]),
        ("mark 1 Stain, make a Hunger Check, and roll +Wits.", [CHECK, {"add": "stains", "amount": 1}]),
        ("make a Hunger Check and roll +Wits. It costs 1 Hunger Check each turn to keep up.", [CHECK]),
        ("make a Hunger Check with Disadvantage if it is salt, and roll +Wits.", [CHECK]),
        ("roll +Wits (no Hunger Check required).", []),
        ("roll +Wits. You may make a Hunger Check to roll with Advantage.", []),
        ("roll +Wits, and you may make a Hunger Check to double it.", []),
        ("roll +Wits. If it is salt, make a Hunger Check first.", []),
        ("roll +Wits. Anyone in it must make a Hunger Check.", []),
        ("make a Hunger Check for each swimmer and roll +Wits.", []),
        ("make 1 Hunger Check per mile, then roll +Wits.", []),
        ("make a number of Hunger Checks equal to its depth, then roll +Wits.", []),
        ("make a Hunger Check or gain 1 Stain, then roll +Wits.", []),
        ("make a Hunger Check if it is salt, and roll +Wits.", []),
        ("if it is salt, make a Hunger Check; either way, roll +Wits.", []),
    ],
)
def test_the_cost(power, words, costs):
    move = power(WHEN + words, *TIERS)
    assert (applied(move), move["stats"]) == (costs, ["wits"])
    assert costs or "Hunger Check" in spoken(move)


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("take +1 Forward.", [FORWARD]),
        ("it works, and you take +1 Forward on your next roll.", [FORWARD]),
        ("you surface and gain +1 Forward.", [FORWARD]),
        ("it works; take −2 Forward.", [{"bonus": {"amount": -2}}]),
        ("take +1 Forward to **Slip Away**.", [{"bonus": {"amount": 1, "only": "slip_away"}}]),
        ("take +1 Forward on your next Wits roll.", [{"bonus": {"amount": 1, "only": "wits"}}]),
        (
            "you have +2 Ongoing until the scene ends.",
            [{"bonus": {"amount": 2, "ongoing": True, "lasts": "scene"}}],
        ),
        ("you have Advantage on your next roll.", [{"bonus": {"edge": "advantage"}}]),
        (
            "take a Forward penalty equal to your Blood Potency (minimum 1).",
            [{"bonus": {"amount": "-max(1, blood_potency)"}}],
        ),
        ("you gain +1 Hunger and +1 Forward.", [{"add": "hunger", "amount": 1}, FORWARD]),
        ("you take 2 Harm and the Storyteller hurts you or a friend.", [{"add": "superficial", "amount": 2}]),
        ("you slake 1 Hunger.", [{"add": "hunger", "amount": -1}]),
        ("remove 1 Stain.", [{"add": "stains", "amount": -1}]),
        ("take Advantage Forward.", [{"bonus": {"edge": "advantage"}}]),
        ("make another Hunger Check.", [CHECK]),
    ],
)
def test_an_effect_that_is_sure(power, words, effects):
    assert applied(power(ROLL, f"**On a 10+,** {words}")["full"]) == effects


@pytest.mark.parametrize(
    "words",
    [
        "the target takes -1 Forward.",
        "your allies cheer and take +1 Forward.",
        "they panic and take 2 Harm.",
        "they take 1 Harm, then take -1 Forward.",
        "you and your allies take +1 Forward.",
        "you watch as the guards slip and take 2 Harm.",
        "you make them stumble and take 2 Harm.",
        "they are marked; take +1 Forward against them.",
        "take +1 Forward when you act on it.",
        "take +1 Forward to swimming.",
        "take +1 Ongoing while you are wet.",
        "if it is salt, take +1 Forward.",
        "if it is salt, it stings; you take 1 Harm.",
        "if it is salt, it stings. Take 1 Harm.",
        "in the rain, it works and you take +1 Forward.",
        "you may take 1 Harm to go on.",
        "take 1 Harm or gain 1 Hunger.",
        "take 1 Harm, or let go and gain 1 Hunger.",
        "take 1 Harm for each mile.",
        "take +1 Forward. At sea, take +2 instead.",
        "you do not gain 1 Hunger.",
        "you deal 2 Harm.",
        "you take 1 Superficial Harm (ignore Armor).",
        "you have Advantage on all rolls against them.",
        "each time you dive, you sink and you take 1 Harm.",
        "at dawn you dry out and gain 1 Hunger.",
        "the next wave will hit, and you take 1 Harm unless you duck.",
    ],
)
def test_an_effect_that_is_not_sure_is_only_spoken(power, words):
    full = power(ROLL, f"**On a 10+,** {words}")["full"]
    assert not applied(full)
    assert words.lower().endswith(spoken(full).lower()) and spoken(full)


@pytest.mark.parametrize(
    "tiers",
    [
        "**On a 10+,** take +1 Forward. **On a 7-9,** gain 1 Hunger. **On a 6-,** take 1 Harm.",
        "On a 10+, take +1 Forward; on a 7—9, gain 1 Hunger. On a miss, take 1 Harm.",
        "**On a 10+**, take +1 Forward\n**On a 7 to 9**, gain 1 Hunger\n**On a 6 or less**, take 1 Harm",
        "- **10+:** Take +1 Forward\n- **7–9:** Gain 1 Hunger\n- **6-:** Take 1 Harm",
        "| 2d6 | |\n|-|-|\n| 10+ | Take +1 Forward |\n| 7–9 | Gain 1 Hunger |\n| 6– | Take 1 Harm |",
        "#### On a 10+\nTake +1 Forward.\n#### On a 7–9\nGain 1 Hunger.\n#### On a 6-\nTake 1 Harm.",
        "> **On a 10+,** take +1 Forward.\n>\n> **On a 7–9,** gain 1 Hunger.\n\n**On a 6−,** take 1 Harm.",
    ],
)
def test_ways_to_lay_out_tiers(power, tiers):
    move = power(ROLL, tiers)
    assert [applied(move[tier]) for tier in ("full", "partial", "miss")] == [
        [FORWARD],
        [{"add": "hunger", "amount": 1}],
        [{"add": "superficial", "amount": 1}],
    ]


@pytest.mark.parametrize(
    ("paragraphs", "full", "partial"),
    [
        (["On a 10+, choose 2. On a 7–9, choose 1:", LIST], [("player", 2, 3)], [("player", 1, 3)]),
        (
            ["On a 10+, pick two:", LIST, "On a 7–9, choose 1 from the list above."],
            [("player", 2, 3)],
            [("player", 1, 3)],
        ),
        (
            ["On a 10+, choose 3.", "On a 7–9, choose 2.", "On a 6-, you sink.", LIST],
            [("player", 3, 3)],
            [("player", 2, 3)],
        ),
        (
            ["On a 10+, choose 2:", LIST, "On a 7–9, choose 1, and the MC picks a complication:", OTHER_LIST],
            [("player", 2, 3)],
            [("player", 1, 3), ("mc", 1, 2)],
        ),
        (
            [
                "On a 10+, ask 2 questions. On a 7–9, ask 1 and the Storyteller chooses 1 complication.",
                *("**Questions:**", LIST, "**Complications:**", OTHER_LIST),
            ],
            [("player", 2, 3)],
            [("player", 1, 3), ("mc", 1, 2)],
        ),
        (["On a 10+, it works. On a 7–9, the target chooses one:", LIST], [], [("mc", 1, 3)]),
        (["On a 10+, it works. On a 7–9, it works, but you must choose 1:", LIST], [], [("player", 1, 3)]),
        (["On a 10+, it works. On a 7–9, it works, but at a cost (choose 1):", LIST], [], [("player", 1, 3)]),
        (["On a 10+, it works. On a 7–9, it costs (Storyteller chooses 1):", LIST], [], [("mc", 1, 3)]),
        (["On a 10+, yes. On a 7–9, you sink or swim, but the MC chooses 1:", LIST], [], [("mc", 1, 3)]),
        (["On a 10+, yes. On a 7–9, you learn if it lies, but the MC picks 1:", LIST], [], [("mc", 1, 3)]),
        (["On a 10+, yes. On a 7–9, you swim but must choose 1:", LIST], [], [("player", 1, 3)]),
        (["On a 10+, yes. On a 7–9, the target swims but must choose 1:", LIST], [], [("mc", 1, 3)]),
        (
            ["On a 10+, yes. On a 7–9, there's a complication (Storyteller's choice):", LIST],
            [],
            [("mc", 1, 3)],
        ),
        (["On a 10+, ask 1 question. On a 7–9, the MC picks 1.", "Complications:", LIST], [], [("mc", 1, 3)]),
        (["On a 10+, ask 2 questions. On a 7–9, ask 1, but these all happen:", LIST], [], []),
        (
            [
                "- Who?\n- Why?\n- When?",
                "On a 10+, ask 3. On a 7–9, ask 1 anyway, and the MC picks 1:",
                OTHER_LIST,
            ],
            [("player", 3, 3)],
            [("player", 1, 3), ("mc", 1, 2)],
        ),
        (
            ["On a 10+, you choose a complication. On a 7–9, the MC chooses 2 complications:", LIST],
            [("player", 1, 3)],
            [("mc", 2, 3)],
        ),
        (["On a 10+, choose 1 swimmer. On a 7–9, choose 1:", LIST], [], [("player", 1, 3)]),
        (["On a 10+, you learn all of these:", LIST, "On a 7–9, you learn nothing."], [], []),
        (["On a 10+, choose 1 per mile:", LIST, "On a 7–9, you sink."], [], []),
        (["On a 10+, it works. On a 7–9, if it is salt, choose 1:", LIST], [], []),
        (
            ["On a hit, choose 1:", LIST, "On a 10+, choose 2 instead."],
            [("player", 2, 3)],
            [("player", 1, 3)],
        ),
        (["- **10+:** it works\n- **7–9:** choose 1:\n    - Loud\n    - Slow"], [], [("player", 1, 2)]),
        (
            ["On a 10+, it works. On a 7–9, choose 1:", "1. Loud:\n    - a bang\n    - a hiss\n2. Slow"],
            [],
            [("player", 1, 2)],
        ),
    ],
)
def test_lists(power, paragraphs, full, partial):
    move = power(ROLL, *paragraphs)
    assert (offered(move, "full"), offered(move, "partial")) == (full, partial)


def test_a_list_that_is_not_chosen_from_is_spoken(power):
    assert "It is cold" in spoken(power(ROLL, "**On a 10+,** all of these happen:", LIST)["full"])


def test_options_have_short_labels_and_their_own_effects(power):
    items = "- **Bends:** take 1 Harm\n- The cold gets in; you gain 1 Hunger\n- They take 1 Harm"
    [options] = power(ROLL, "**On a 7–9,** choose 1:", items)["lists"].values()
    assert [(each["label"], applied(each)) for each in options] == [
        ("Bends", [{"add": "superficial", "amount": 1}]),
        ("The cold gets in", [{"add": "hunger", "amount": 1}]),
        ("They take 1 Harm", []),
    ]


@pytest.mark.parametrize(
    ("words", "effects"),
    [
        ("as above, and you gain 1 Hunger.", [FORWARD, {"add": "hunger", "amount": 1}]),
        (
            "as 10+, but the Storyteller chooses 1:\n\n" + LIST,
            [FORWARD, {"choose": "options", "chooser": "mc"}],
        ),
        ("as above, and gain 1 XP.", [FORWARD, {"add": "xp", "amount": 1}]),
        ("as above, but only for a moment.", []),
        ("as above, but without the bonus.", []),
    ],
)
def test_as_above(power, words, effects):
    partial = power(ROLL, "**On a 10+,** it parts. Take +1 Forward.", f"**On a 7–9,** {words}")["partial"]
    assert applied(partial) == effects
    assert "it parts" in (partial.get("says", "") + spoken(partial)).lower()


def test_hold_that_is_spent_on_one_thing(power):
    move = power(ROLL, "**On a 10+,** Hold 3. **On a 7–9,** Hold 1.", "Spend 1 Hold to raise a wave.")
    assert (applied(move["full"]), applied(move["partial"])) == ([{"hold": 3}], [{"hold": 1}])
    assert [each["text"] for each in move["questions"]] == ["Spend 1 Hold to raise a wave"]


def test_hold_with_nothing_listed_to_buy_is_kept(power):
    assert applied(power(ROLL, "**On a 10+,** Hold 2.")["full"]) == [{"hold": 2}]


def test_hold_may_have_several_prices(power):
    move = power(ROLL, "**On a 10+,** Hold 3.", "Spend Hold to:", "- Raise a wave\n- Sink a ship (2 Hold)")
    assert applied(move["full"]) == [{"hold": 3}]
    assert [each.get("picks", 1) for each in move["questions"]] == [1, 2]


def test_tiers_for_two_cases_are_both_read_out_and_neither_applied(power):
    cases = (
        "**At sea:**",
        "**On a 10+,** take +2 Forward.",
        "**On land:**",
        "**On a 10+,** take +1 Forward.",
    )
    full = power(ROLL, *cases)["full"]
    assert (applied(full), spoken(full)) == ([], "At sea: Take +2 Forward. On land: Take +1 Forward.")


def test_the_tiers_of_another_move_make_no_roll(power):
    move = power("**When you Feed under water**, make a Hunger Check.", "**On a 10+,** take +1 Forward.")
    assert applied(move) == [CHECK]
    assert "full" not in move and "On a 10+, take +1 Forward." in move["text"]


@pytest.mark.parametrize(
    ("heading", "name", "level", "passive"),
    [
        ("## Level 2\n### *Ebb, Flow & Neap (Passive)*", "Ebb, Flow & Neap", 2, True),
        ("## Level 2\n### *Neptune’s Due* *(Ritual)*", "Neptune's Due", 2, False),
        ("## Rituals\n### Level Three Rituals\n#### *Eddy*", "Eddy", 3, False),
        ("## Eddy (Level 4)", "Eddy", 4, False),
        ("## Eddy\n**Level:** 5", "Eddy", 5, False),
        ("## Level 1: Eddy", "Eddy", 1, False),
        ("## Eddy", "Eddy", None, False),
        ("## Discipline Perk: Eddy", "Eddy", None, False),
        ("## Level 2\n### Passive: Eddy", "Eddy", 2, True),
        ("## Level 1\n### Feed", "Tidecraft Feed", 1, False),
        ("## Level 1\n### Mend", "Tidecraft Mend", 1, False),
    ],
)
def test_headings(read, heading, name, level, passive):
    text = "Water loves you." if passive else f"{WHEN}make a Hunger Check."
    [move] = read(f"{heading}\n\n{text}").moves.values()
    assert (move["name"], move.get("facts", {}).get("level"), "passive" in move) == (name, level, passive)


def test_a_passive_power_with_a_roll_can_be_used(read):
    move = read("\n\n".join(("### *Eddy (Passive)*", "You float.", ROLL, *TIERS))).moves["eddy"]
    assert ("passive" in move, move["stats"], move["text"]) == (False, ["wits"], "You float.")


def test_rituals_belong_to_their_discipline(read):
    [move] = read(f"---\ntitle: Tidecraft Rituals\n---\n## Level 1\n### Eddy\n{ROLL}").moves.values()
    assert move["facts"] == {"level": 1, "discipline": "Tidecraft"}


@pytest.mark.parametrize(
    ("line", "needed"),
    [("**Ebb** + Auspex access", ["Ebb"]), ("**Ebb** and **Flow**", ["Ebb", "Flow"]), ("Ebb or Flow", None)],
)
def test_what_a_power_requires(read, line, needed):
    text = f"## Level 1\n### Ebb\nOut.\n### Flow\nIn.\n### Eddy\n*(Requires: {line})*\n\n{ROLL}"
    assert read(text).moves["eddy"]["facts"].get("requires") == needed


def test_a_roll_may_be_one_of_a_list_of_cases(power):
    cases = "- **Fish:** No roll is needed.\n- **Vampires:** Make a Hunger Check and roll +Blood."
    move = power(WHEN + "it depends on who swims there:", cases, *TIERS)
    assert (move["stats"], applied(move)) == (["blood"], [CHECK])
    assert "Fish: No roll is needed." in spoken(move)


def test_a_second_roll_is_text_and_leaves_the_first_alone(power):
    second = ("**When you calm it again**, roll +Resolve.", "**On a 10+,** take +2 Forward.")
    move = power(ROLL, "**On a 10+,** take +1 Forward.", *second)
    assert (move["stats"], applied(move["full"]), "needs" in move) == (["wits"], [FORWARD], False)
    assert move["text"] == "When you calm it again, roll +Resolve. On a 10+, take +2 Forward."


def test_a_power_past_the_limit_is_text_and_says_so(read):
    chapter = read("\n\n".join(("### Eddy", ROLL, *["**On a 10+,** choose 1:\n\n" + LIST] * 61)))
    assert chapter.moves["eddy"]["passive"] and "60 paragraphs" in chapter.left["eddy"][0]


def test_colour_codes_tabs_and_dotless_letters_do_no_harm(power):
    move = power("\x1b[31m" + ROLL, "- **10+:** take sıx Staıns\n- **7–9:** choose 1:\n\t- Loud\n\t- Slow")
    assert (move["stats"], applied(move["full"]), offered(move, "partial")) == (
        ["wits"],
        [],
        [("player", 1, 2)],
    )


def test_a_twelve_that_comes_first_and_says_as_above_builds_on_the_ten(power):
    move = power(ROLL, "**On a 12+,** as above, and gain 1 XP.", "**On a 10+,** take +1 Forward.")
    assert applied(move["advanced"]) == [FORWARD, {"add": "xp", "amount": 1}]
