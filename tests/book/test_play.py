"""Playing with what a book has taught."""

import shutil

import pytest

from assistant.book import shelf
from assistant.campaign import Campaign, books
from benchmarks.book import many_powers
from tests.book.conftest import CHAPTERS
from tests.play.seats import Seat, bonuses, lists


@pytest.fixture(scope="module")
def campaign(tmp_path_factory):
    path = tmp_path_factory.mktemp("taught") / "game.db"
    with Campaign.open(path) as taught:
        books.add(taught, [CHAPTERS])
    return path


@pytest.fixture
def mc(campaign, tmp_path):
    seat = Seat(shutil.copyfile(campaign, tmp_path / "game.db"))
    yield seat
    seat.table.close()


def test_a_power_takes_its_check_and_its_roll_from_real_dice(mc):
    mc("Bram learns Undertow", "we roll our own dice")
    assert mc("Bram uses Undertow").status == "asking"
    mc("one")
    reply = mc("five and three")
    assert (reply.roll["modifier"], reply.roll["tier"]) == (2, "full")
    assert (mc["Bram"].hunger, bonuses(mc["Bram"])) == (2, [(1, "forward")])


def test_a_correction_and_an_undo_are_exact(mc):
    mc("Bram learns Undertow")
    before = mc["Bram"]
    mc("Bram uses Undertow, rolled nine")
    assert lists(mc("correction, rolled six")) == [("mc", 1, 3)]
    assert not mc["Bram"].bonuses
    mc("one")
    assert mc["Bram"].harm.superficial == 1
    mc("undo", "undo", "undo")
    assert mc["Bram"] == before


def test_an_options_bonus_lasts_as_many_rolls_as_it_says(mc):
    mc("Bram learns Undertow", "Bram uses Undertow, rolled six", "three")
    assert [len(mc("Bram stays chill").roll["dice"]) for _ in range(3)] == [3, 3, 2]


def test_a_bonus_for_one_move_is_for_no_other_and_ends_with_the_scene(mc):
    mc("Corvin learns Slack Water", "Corvin uses Slack Water")
    assert mc("Corvin slips away, rolled ten").roll["modifier"] == 0
    assert mc("Corvin stays chill, rolled ten").roll["modifier"] == 1
    assert mc("new scene", "Corvin stays chill, rolled ten").roll["modifier"] == 0


def test_twelve_needs_no_advancing_and_hold_buys_the_books_questions(mc):
    reply = mc("Bram learns Read the Wrack", "Bram uses Read the Wrack, rolled eleven")
    assert (reply.roll["modifier"], reply.roll["tier"]) == (1, "advanced")
    assert "What sank with it?" in mc("Bram asks what sank with it").text
    assert [hold.amount for hold in mc["Bram"].holds] == [3]


def test_a_name_with_commas_and_two_checks(mc):
    reply = mc("Bram learns Hook, Line & Sinker", "Bram uses hook line and sinker, rolled eight")
    assert (reply.text.count("Hunger Check"), lists(reply)) == (2, [("player", 2, 3)])


def test_a_stat_that_hangs_on_the_fiction_is_asked_for(mc):
    assert (
        "Shadow or Blood" in mc("Bram learns Tidecraft Hunt", "Bram uses Tidecraft Hunt, rolled seven").text
    )
    assert mc("shadow").roll["modifier"] == 1
    assert mc("Bram hunts").slots["move"] == "hunt"


def test_the_price_of_an_option_is_paid_on_picking_it(mc):
    assert lists(mc("Bram learns Ebb Flow", "Bram uses ebb")) == [("player", 1, 2)]
    assert mc("two").text.count("Hunger Check: ") == 2


def test_what_hangs_on_the_fiction_is_spoken_and_only_offered(mc):
    reply = mc("Corvin learns Drowner's Kiss", "Corvin uses Drowner's Kiss, rolled ten")
    assert "If they are a vampire" in reply.spoken
    assert mc["Corvin"].hunger == 2
    assert mc("Corvin rolls wits").roll.items() >= {"modifier": 0, "offers": ["Drowner's Kiss"]}.items()
    mc.refused("Corvin uses Drowner's Kiss", "once a night")
    mc("new night", "Corvin uses Drowner's Kiss")


def test_a_power_must_be_learnt_and_a_passive_one_is_used_through_its_move(mc):
    mc.refused("Bram uses Undertow", "learnt")
    mc("Ada learns Undertow", "Bram learns Salt Sense")
    mc.refused("Bram uses Undertow", "learnt")
    reply = mc("Bram uses Salt Sense")
    assert (reply.slots["move"], len(reply.roll["dice"])) == ("discern_vibes", 3)
    assert "taste lies as brine" in mc("what does Salt Sense do").text
    mc("Ada forgets Undertow")
    mc.refused("Ada uses Undertow", "has learnt")


def test_a_playbook_makes_a_sheet_and_a_discipline_brings_its_perk(mc):
    assert lists(mc("add a Lamplighter Night Watch called Lucian")) == [("player", 2, 3)]
    mc("Tidecraft and Low Cunning")
    sheet = mc["Lucian"]
    assert vars(sheet.stats) == {"blood": 2, "shadow": -1, "resolve": 1, "demeanor": 0, "wits": 1}
    assert (sheet.clan, sheet.disciplines) == ("Lamplighter", ("Tidecraft", "Low Cunning"))
    assert sheet.powers == ("Long Pole", "Snuff", "Gills")
    assert mc("Lucian uses Snuff, rolled eleven").roll["total"] == 10


def test_an_archetype_that_the_book_lacks_gets_those_that_it_has(mc):
    mc.refused("add a Lamplighter Admiral called Lucian", "Night Watch")


def test_with_no_archetype_the_scores_are_asked_for_and_then_the_disciplines(mc):
    mc("add a Lamplighter called Lucian", "two")
    assert "Wickwork" in mc("done").text
    mc("one and two")
    assert (mc["Lucian"].resonances.choleric, mc["Lucian"].disciplines) == (2, ("Tidecraft", "Wickwork"))


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("what is Lucian's bane", "naked flame"),
        ("what's Lucian's compulsion", "a light goes out"),
        ("what are Lucian's perks", "out of your reach"),
        ("what are Lucian's XP triggers", "See someone safely home"),
        ("what is Moth's Heart", "naked flame"),
    ],
)
def test_a_playbook_is_asked_about_aloud(mc, question, answer):
    assert answer in mc("add a Lamplighter Linkboy called Lucian", question).spoken


def test_each_xp_trigger_pays_once_a_night(mc):
    assert lists(mc("add a Lamplighter Linkboy called Lucian", "skip", "Lucian marks an XP trigger")) == [
        ("player", 1, 2)
    ]
    mc("see someone safely home")
    mc.refused("Lucian marks XP trigger one", "already")
    mc.refused("Lucian marks XP trigger three", "has 2 XP triggers")
    mc.refused("Bram marks an XP trigger", "no XP triggers")
    mc("Lucian marks XP trigger two", "new night", "Lucian marks XP trigger one")
    assert mc["Lucian"].xp == 3


def test_powers_and_disciplines_are_bought_at_the_books_prices_and_come_on_waking(mc):
    mc("add a Lamplighter Linkboy called Lucian", "two and three", "Lucian gains ten XP")
    mc.refused("Lucian buys Undertow", "needs Tidecraft")
    mc("Lucian buys Tidecraft")
    mc.refused("Lucian buys Slack Water", "Salt Sense first")
    mc.refused("Lucian buys Read the Wrack", "level 2")
    mc.refused("Lucian buys Gills", "not for sale")
    mc("Lucian buys Undertow")
    mc.refused("Lucian uses Undertow", "has learnt")
    mc("the coterie sleeps", "skip")
    assert (mc["Lucian"].xp, mc["Lucian"].powers[2:]) == (10 - 3 - 2, ("Gills", "Undertow"))
    mc("Bram learns Tidecraft", "Ada gains five XP", "Ada buys Wickwork")
    assert (mc["Bram"].powers, mc["Ada"].xp) == (("Gills",), 0)


def test_a_running_game_takes_up_150_powers_and_outlives_their_removal(tmp_path):
    mc = Seat(tmp_path / "game.db")
    mc("Bram hunts")
    names = many_powers(tmp_path / "chapters", 150)
    with Campaign.open(mc.path) as another:
        books.add(another, [tmp_path / "chapters"])
    assert sum(move.learnt for move in mc.table.pack.moves.values()) == 150
    assert lists(mc(f"Corvin learns {names[-1]}", f"Corvin uses {names[-1]}, rolled eight")) == [("mc", 1, 3)]
    books.remove(mc.table.campaign, list(shelf.books(mc.table.campaign.rulebook)))
    assert names[-1] in mc("status of Corvin").text
    assert mc("Corvin stays chill").roll
    mc.table.close()
