"""The whole sheet. The numbers are those of the chapters on age, Predator Types, Humanity and the coterie."""

import pytest

from tests.play.seats import ADA, BRAM

SWORN = "Ada gains the conviction never harm a child, with the touchstone Mrs Okoro"


@pytest.mark.parametrize(
    ("age", "potency", "humanity", "boxes"),
    [
        ("Thin-Blood", 0, 9, 6),
        ("Fledgling", 1, 7, 6),
        ("Neonate", 2, 6, 9),
        ("Ancilla", 3, 4, 12),
        ("Elder", 4, 3, 15),
    ],
)
def test_age_gives_the_starting_potency_and_the_lower_humanity(mc, age, potency, humanity, boxes):
    mc(f"add a {age} called Lucian")
    made = mc["Lucian"]
    assert (made.age, made.blood_potency, made.humanity, made.harm_boxes) == (
        age.lower(),
        potency,
        humanity,
        boxes,
    )


def test_age_that_is_set_on_a_played_sheet_moves_no_number(mc):
    mc("set Ada's age to Elder")
    assert (mc["Ada"].age, mc["Ada"].blood_potency, mc["Ada"].humanity) == ("elder", 1, 7)


@pytest.mark.parametrize(
    ("words", "discipline", "humanity", "merit", "flaw"),
    [
        ("an Elder Alleycat", "Celerity", 2, "i_know_a_guy", "catching_heat"),
        ("a Consensualist Neonate", "Auspex", 7, "willing_donors", "ethical_spiral"),
        ("a Neonate Grim Reaper", "Oblivion", 7, "grave_sense", "under_scrutiny"),
        ("a Roadside Killer", "Protean", 6, "long_haul", "mile_markers"),
        ("an Ancilla Sandman", "Obfuscate", 4, "bring_me_a_dream", "non_confrontational"),
    ],
)
def test_a_predator_type_gives_all_of_itself_to_a_new_character(mc, words, discipline, humanity, merit, flaw):
    mc(f"add {words} called Lucian")
    made = mc["Lucian"]
    assert (made.disciplines, made.humanity, made.merits, made.flaws[0]) == (
        (discipline,),
        humanity,
        (merit,),
        flaw,
    )


def test_set_later_it_changes_only_the_merit_and_the_flaw(mc):
    mc("add a Neonate Alleycat called Lucian", "done", "set Lucian's predator type to pursuer")
    made = mc["Lucian"]
    assert (made.merits, made.flaws) == (("unnatural_selection",), ("mega_methodical",))
    assert (made.humanity, made.disciplines) == (5, ("Celerity",))


def test_thick_blood_cannot_be_a_farmer(mc):
    mc.refused("add an Ancilla Farmer called Lucian", "cannot be a Farmer")


def test_a_conviction_is_exported_with_its_touchstone_and_comes_back(mc, seat):
    mc(
        SWORN,
        "Ada gains the conviction always pay",
        "Ada's sire is Old Tom",
        "set Ada's predator type to siren",
    )
    ada = mc.export()["characters"][0]
    assert ada["convictions"] == [
        {"text": "never harm a child", "touchstone": "Mrs Okoro"},
        {"text": "always pay", "touchstone": None},
    ]
    other = seat([ada])
    assert other.export()["characters"][0] | {"id": 0} == ada | {"id": 0}
    other("set Ada's predator type to osiris")
    assert (other["Ada"].sire, other["Ada"].merits) == ("Old Tom", ("adoring_fans",))


def test_a_conviction_may_be_imported_as_words(seat):
    mc = seat([ADA | {"convictions": ["never lie (Father Mike)"]}])
    assert mc.export()["characters"][0]["convictions"] == [{"text": "never lie", "touchstone": "Father Mike"}]


@pytest.mark.parametrize(
    ("line", "stains"), [("Ada breaks a conviction", 1), ("Ada breaks her conviction, three stains", 3)]
)
def test_breaking_a_conviction_marks_stains_and_keeps_it(mc, line, stains):
    mc(SWORN, line)
    assert (mc["Ada"].stains, len(mc["Ada"].convictions)) == (stains, 1)


def test_losing_a_touchstone_loses_its_conviction_and_marks_a_stain(mc):
    mc(SWORN, "Ada gains the conviction always pay", "Ada's touchstone is Father Mike")
    before = mc.played
    mc.refused("Bram loses Mrs Okoro", "no touchstone called")
    mc("Ada loses Mrs Okoro")
    assert mc["Ada"].stains == 1
    assert mc.export()["characters"][0]["convictions"] == [
        {"text": "always pay", "touchstone": "Father Mike"}
    ]
    mc("undo")
    assert mc.played == before


def test_folkloric_banes_give_their_xp_and_stop_at_three(mc):
    mc("Ada takes the bane Holy Water", "Ada takes the bane Running Water", "Ada takes the bane Stigmata")
    assert mc["Ada"].xp == 1 + 2 + 3
    mc.refused("Ada takes the bane UV Light", "three")
    assert (
        mc.refused("Bram takes the bane Mirrors", "know of no").text
        == "I know of no Bane, Merit or Flaw called Mirrors."
    )


@pytest.mark.parametrize(
    ("more", "banes", "xp"), [("", ("violence",), 0), (" as well", ("burning_blood", "violence"), 5)]
)
def test_a_variant_bane_replaces_the_clans_or_joins_it_for_five_xp(seat, more, banes, xp):
    mc = seat([ADA | {"clan": "Brujah", "bane": ["burning_blood"]}])
    mc.refused("Ada takes the bane Hierarchy", "for a Ventrue")
    mc(f"Ada takes the bane Violence{more}")
    assert (mc["Ada"].bane, mc["Ada"].xp) == (banes, xp)


def test_the_coterie_has_a_name_a_haven_and_its_types_stats(mc):
    mc("the coterie's type is the Fixers", "the coterie's type is the Cult")
    mc("the coterie is called the Night Shift", "the haven is the old cinema")
    wanted = {"clout": -1, "cohesion": 3, "charm": -1, "claim": 1, "currency": 0}
    wanted |= {"type": "cult", "known_as": "the Night Shift", "haven": "the old cinema"}
    assert (mc.export()["coterie"] | mc.export()["group"]).items() >= wanted.items()


def test_session_zero_asks_in_the_books_order_and_can_be_taken_up_again(mc):
    assert "How old" in mc("start session zero for Lucian").text
    assert "Farmer" not in mc("Ancilla").text
    assert "Hunts with Blood, and gains Celerity, with Humanity -1" in mc("what does an Alleycat get").text
    mc("Alleycat", "never harm a child", "Assistant, Mrs Okoro", "skip", "Bram", "the alibi", "done")
    assert mc["Lucian"].convictions[0].touchstone == "Mrs Okoro"
    assert "Another Conviction" in mc("set up Lucian step by step").text
    mc("skip", "skip", "Pale Beasts", "skip")
    assert mc["Lucian"].xp == 2 * 3 + 1
    assert "Lucian is ready" in mc("Feed", "he", "Old Tom", "two", "done").text
    made = mc["Lucian"]
    assert (made.humanity, made.xp, made.advanced, made.sire, made.resonances.choleric) == (
        3,
        2,
        ("feed",),
        "Old Tom",
        2,
    )
    assert [(each["debtor"], each["creditor"]) for each in mc.export()["debts"]] == [("Lucian", "Bram")]


def test_players_make_their_own_sheets_side_by_side(seat):
    mc = seat([ADA, BRAM])
    mc("add a character called Lucian", "done", "add a character called Vera", "done")
    for name in ("Lucian", "Vera"):
        mc(f"set up {name} step by step", seat=name)
    mc("Elder", seat="Lucian")
    assert "Conviction" in mc("Fledgling", seat="Vera").text
    mc("Siren", seat="Lucian")
    assert (mc["Lucian"].blood_potency, mc["Lucian"].predator, mc["Vera"].age) == (4, "siren", "fledgling")
    mc.refused("set up Vera step by step", "act only for", seat="Lucian")
