"""What each screen is sent, and what its taps do, over real HTTP."""

import json
import re

import pytest

from assistant import table as door
from assistant.config import Config
from assistant.web import access
from tests.web.requests import do, events, form, press, say, state

FIRST_RELEASE = {
    "mc": "revision night scene moves role characters seated clocks lists roll log",
    "player": "revision night scene moves role seat characters lists questions roll log",
    "character": "name pronouns predator hunger humanity stains xp harm harm_boxes surges resonances stats "
    "frenzy blush alleviate conditions resources crossed advanced bonuses holds",
    "list": "id character move chooser pick options extras secret",
    "roll": "character dice kept modifier total tier messy title arithmetic move secret",
    "line": "revision secret status heard seat text brief",
}


def play(site, *lines):
    for line in lines:
        assert site.table.say(line).recorded, line


def test_the_state_keeps_the_first_releases_keys(site, mc, marta):
    play(site, "Marta discerns vibes, rolled ten", "Marta feeds, choleric, rolled four and three")
    whole, own = state(mc), state(marta)
    parts = {"mc": whole, "player": own, "character": whole["characters"][0], "list": own["lists"][0]}
    for name, part in (parts | {"roll": own["roll"], "line": own["log"][-1]}).items():
        assert set(FIRST_RELEASE[name].split()) <= part.keys(), name
    sheet = whole["characters"][0]
    assert (sheet["hunger"], sheet["surges"]["choleric"], sheet["predator"], sheet["frenzy"]) == (
        2,
        1,
        None,
        False,
    )
    assert (sheet["harm"], sheet["holds"]) == (
        {"superficial": 0, "aggravated": 0},
        ["Hold 3 from Discern Vibes"],
    )
    assert (len(whole["moves"]), own["questions"][0]["move"], whole["seated"]) == (
        13,
        "Discern Vibes",
        ["Marta"],
    )


def test_the_chronicle_is_in_the_mcs_state(site, mc):
    play(site, "add a foe called Conrad with nine harm boxes and one armour", "Conrad takes three harm")
    play(site, "Marta owes Conrad a debt for the alibi", "note that the sheriff lies", "start a fight")
    assert do(mc, "set", character="the coterie", track="clout", shift=-1)["recorded"]
    whole = state(mc)
    [npc], [debt], [note] = whole["npcs"], whole["debts"], whole["notes"]
    assert (npc["name"], npc["harm"]["superficial"], npc["harm_boxes"], npc["armour"]) == ("Conrad", 2, 9, 1)
    assert (debt["debtor"], debt["creditor"], debt["reason"]) == ("Marta", "Conrad", "the alibi")
    assert whole["coterie"] == {"clout": -1, "cohesion": 0, "charm": 0, "claim": 0, "currency": 0}
    assert "sheriff lies" in note["text"]
    assert whole["fight"]["turn"] == whole["fight"]["order"][0]["character"]


def everything_sent(site, player, meanwhile, asking):
    """All that reaches a player, by every route, while the MC says some lines."""
    with events(player) as live:
        seen = [next(live)]
        for line in meanwhile:
            play(site, line)
            seen.append(state(player))
        while seen[-1].get("state", {}).get("revision") != state(player)["revision"]:
            seen.append(next(live))
    seen += [say(player, text) | {"heard": ""} for text in asking]
    seen += [state(player), player.get("/api/log?before=999").json(), player.get("/api/menu").json()]
    seen += [form(player, move=move) for move in ("dirty_your_claws", "help_or_hinder")]
    with events(player, after=0) as caught_up:
        return json.dumps([*seen, form(player, button="owe"), next(caught_up)])


def test_a_hidden_foe_and_the_notes_reach_a_player_by_no_route(site, mc, marta):
    lines = [
        "add a foe called Conrad with a chainsaw",
        "Marta owes Nyx a debt",
        "note that the harpy is lying",
        "undo",
        "redo",
        "Conrad takes one harm",
        "Marta owes Conrad a debt",
        "Conrad owes Marta a debt for hiding Conrad",
        "Marta invokes Conrad's debt",
        "Marta refuses her debt to Conrad",
        "skip",
        "Conrad hits Nyx",
        "undo",
        "we roll our own dice",
        "Marta dirties her claws against Conrad",
        "rolled eight",
    ]
    asking = [
        "recap",
        "who owes me",
        "what's pending",
        "repeat",
        "why that total",
        "previously on",
        "pick one",
    ]
    asking += ["what do we know about the harpy", "Conrad's status"]
    sent = everything_sent(site, marta, lines, asking)
    assert "Marta owes Nyx a Debt" in sent and "Claws: " not in sent
    assert not re.findall(r"(?i).{60}(?:(?<!called )conrad|lying).{30}", sent)
    hidden, unknown = (do(marta, "move", move="hunt", target=name)["text"] for name in ("Conrad", "Bob"))
    assert hidden == unknown

    do(mc, "reveal", character="Conrad")
    assert [npc["name"] for npc in state(marta)["npcs"]] == ["Conrad"]


def test_what_a_secret_roll_changed_waits_for_the_reveal(site, mc, marta):
    def seen():
        return {key: value for key, value in state(marta).items() if key != "revision"}, form(
            marta, move="hunt"
        )

    before = seen()
    play(site, "Marta feeds, choleric, rolled ten, in secret", "pick four", "skip")
    play(site, "Marta discerns vibes, rolled ten, in secret", "we roll our own dice", "undo")
    (was, odds), (now, odds_now) = before, seen()
    assert (now | {"log": []}, odds_now) == (was | {"log": []}, odds)
    assert do(marta, "set", track="hunger", shift=1)["text"] == "Marta: Hunger up to 4."

    do(mc, "reveal", character="Marta")
    assert state(marta)["characters"][0]["hunger"] == 3 - 2 + 1


@pytest.mark.parametrize(
    "slots",
    [
        {"seat": "Nyx"},
        {"character": "Nyx"},
        {"draws_on": [1, None]},
        {"amends": 1},
        {"list_name": "feed.benefits"},
        {"tier": "full"},
        {"secret": True},
        {"move": "award", "amount": 3},
        {"move": "talk_it_out", "dice": [6, 6]},
        {"resonance": "xp"},
        {"stat": "luck"},
        {"plus": 99},
        {"dice": "six"},
        {"vessel": ["bag"]},
        {"colour": "red"},
    ],
    ids=str,
)
def test_a_tap_that_no_button_sends_is_refused(site, marta, slots):
    assert do(marta, "move", **{"move": "feed"} | slots)["status"] == "refused"
    assert site.heard() == []


@pytest.mark.parametrize(
    "config", [Config(), Config(game={"pack": "dungeon-world"})], ids=["ours", "another"]
)
@pytest.mark.parametrize("cast", [[]], ids=["sample"])
def test_every_button_sends_a_command_that_the_table_takes(site, mc):
    do(mc, "sample")
    first, second = (each["name"] for each in state(mc)["characters"][:2])
    do(mc, "add_npc", name="Conrad")
    do(mc, "gain", character=first, track="xp", amount=10)
    do(mc, "roll", character=second, stat=next(iter(site.table.pack.stats.names)), dice=[4, 4])
    offered = list(state(mc)["buttons"])
    for name in (first, "Conrad", *filter(None, [site.table.pack.group and site.table.pack.group.name])):
        menu = mc.get("/api/menu", params={"character": name}).json()
        offered += menu["makes"] + menu["buttons"]
    assert len(offered) > 25
    # All are fetched first, since the page's view follows the table a moment later.
    forms = [
        form(mc, **each["form"]) if "form" in each else {"fields": [], "ways": [each]} for each in offered
    ]
    for asks in forms:
        filled = {
            f["slot"]: f["options"][0][1] if f["options"] else "Ilse" for f in asks["fields"] if f["needed"]
        }
        for way in asks["ways"][-1:]:
            reply = site.table.do([(way["tap"]["intent"], way["tap"]["slots"] | filled)], "a tap")
            assert reply.recorded, (way, reply.text)
            site.table.say("undo")


def test_a_late_tap_of_dice_changes_no_roll(site, mc, marta):
    play(site, "we roll our own dice", "Marta hunts")
    [theirs], [own] = state(mc)["asked"], state(marta)["asked"]
    assert own["faces"] == [6, 6]
    assert press(marta, own["tap"], dice=[4, 3])["recorded"]
    assert press(mc, theirs["tap"], dice=[6, 6])["status"] == "refused"
    assert state(mc)["roll"]["dice"] == [4, 3]


def test_only_a_real_undo_shows_as_one(site, mc):
    play(site, "Marta hunts", "choleric", "we roll our own dice", "Nyx hunts", "rolled nine", "undo")
    for log in (state(mc)["log"], mc.get("/api/log?before=99").json()["lines"]):
        assert [line["status"] for line in log] == ["done"] * 6 + ["undo"]
        assert log[2]["replaces"] == log[1]["entry"]


def test_a_step_is_relative_and_a_clock_is_ticked_by_its_very_name(site, mc):
    play(site, "set Marta's armour to two")
    rows = [row for each in mc.get("/api/menu?character=Marta").json()["steppers"] for row in each["rows"]]
    play(site, "set Marta's hunger to one", "set Marta's blood to two")
    for row in rows:
        if row["label"] in ("Hunger", "Superficial Harm", "Blood"):
            press(mc, row["tap"], shift=1)
    assert (site.sheet("Marta").hunger, site.sheet("Marta").harm.superficial) == (2, 1)
    assert site.sheet("Marta").stats.blood == 3

    for name in ("Heat", "Heat 2"):
        do(mc, "start_clock", clock=name)
    do(mc, "tick_clock", clock="Heat 2")
    assert [clock["filled"] for clock in state(mc)["clocks"]] == [0, 1]


def test_the_mc_is_shown_harm_that_a_player_takes_off(site, mc, marta):
    play(site, "Marta takes five harm", "Marta heals one harm")
    for text in ("I take one harm", "I mend", "I heal one harm", "set my harm to one"):
        assert say(marta, text)["recorded"], text
    assert [line["heard"] for line in state(mc)["log"] if line.get("watched")] == [
        "I heal one harm",
        "set my harm to one",
    ]


def test_a_seat_follows_its_character_even_while_the_server_is_off(site, marta):
    site.server.stop()
    play(site, "rename Marta to Olga", "rename Nyx to Marta")
    site.resume()
    assert (state(marta)["seat"], state(marta)["characters"][0]["hunger"]) == ("Olga", 3)
    play(site, "undo", "undo")
    assert state(marta)["seat"] == "Marta"
    play(site, "remove Marta", "confirm remove Marta")
    assert state(marta)["seat"] is None
    play(site, "undo")
    assert state(marta)["seat"] == "Marta"


def test_a_seat_does_not_pass_to_whoever_gets_its_id(site, visit):
    play(site, "add a character called Vesper")
    phone, number = visit(site.player_link, "Vesper"), site.sheet("Vesper").id
    play(site, "undo", "add a character called Lucian")
    assert (site.sheet("Lucian").id, state(phone)["seat"]) == (number, None)


def test_a_seat_saved_by_the_first_release_is_kept(site, marta):
    site.server.stop()
    saved = site.table.campaign.setting("page")
    site.table.campaign.set_setting("page", {key: saved[key] for key in ("label", "mc", "player", "seats")})
    site.resume()
    play(site, "rename Marta to Olga")
    assert state(marta)["seat"] == "Olga"
    assert list(access.read(site.table.campaign).seats.values()) == ["Olga"]


@pytest.mark.parametrize("cast", [[]], ids=["new campaign"])
def test_a_new_campaign_offers_players_the_sample(site, mc, visit):
    assert len(state(visit(site.player_link))["seats"]) == 6
    assert state(mc)["characters"] == []
    assert state(visit(site.player_link, "Nyx"))["seat"] == "Nyx"


@pytest.mark.parametrize("cast", [[]], ids=["new campaign"])
def test_a_sample_that_a_player_sits_as_stays(site, visit):
    play(site, "Marta hunts")
    nyx = visit(site.player_link, "Nyx")
    play(site, "add a character called Lucian")
    assert state(nyx)["seat"] == "Nyx"


def test_a_bad_file_is_named_and_changes_nothing(site, mc):
    sent = {"params": {"name": "../us.json"}, "headers": {"Content-Type": "application/octet-stream"}}
    answer = mc.post("/api/import", content=b'[{"name": "Ada", "hunger": 9}]', **sent).json()
    assert (answer["status"], answer["text"].split(",")[0], site.heard()) == ("refused", "_us.json", [])


def test_a_reading_that_was_let_pass_is_offered_for_twenty_seconds(site, mc, marta, monkeypatch):
    def let_pass(live, line):
        site.table.let_pass(site.table.phrasebook().read(line), line)
        return next(update["doubt"] for update in live if (update["doubt"] or {}).get("heard") == line)

    with events(mc) as live:
        earlier, latest = let_pass(live, "Nyx hunts"), let_pass(live, "Dmitri hunts")
        assert do(mc, "do_that", asked=earlier["id"])["status"] == "refused"
        assert do(marta, "do_that", asked=latest["id"])["status"] == "refused"
        assert do(mc, "do_that", asked=latest["id"])["text"].startswith("Dmitri, Hunt")
        let_pass(live, "Marta hunts")
        later = site.table.clock() + 20
        monkeypatch.setattr(site.table, "clock", lambda: later)
        assert next(live)["doubt"] is None


def test_a_new_track_shows_with_no_code(site, mc, tmp_path):
    (tmp_path / "house.toml").write_text('[tracks.dread]\nname = "Dread"\nmost = 4\nshown = "always"')
    door.Table.open(site.table.campaign.path, Config(rules={"house": tmp_path / "house.toml"})).close()
    assert state(mc)["characters"][0]["dread"] == 0
    rows = mc.get("/api/menu?character=Marta").json()["steppers"][0]["rows"]
    press(mc, next(row["tap"] for row in rows if row["label"] == "Dread"), shift=1)
    gauges = state(mc)["cards"][0]["gauges"]
    assert ("Dread", 1, "usual") in [(each["label"], each["level"], each["size"]) for each in gauges]


def test_a_player_can_ask_a_rules_question(marta):
    assert "until Hunger is 0" in say(marta, "how does Frenzy work")["text"]
