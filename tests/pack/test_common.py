"""What every pack is given, with no phrases of its own."""

import pytest

BARE = """
name = "Bare"
scores.stats.names = { grit = "Grit" }
moves.dig = { name = "Dig", stats = ["grit"] }
moves.blink = { name = "Blink", stats = ["grit"], learnt = true, kinds = ["once_a_scene"] }
"""
OWN_HARM = """
tracks.harm = { name = "Harm", most = 7, on = ["character", "npc"], soak = "armor if amount > 0 else 0" }
tracks.armor = { name = "Armor", on = ["character", "npc"] }
"""
HIT_POINTS = 'tracks.hp = { name = "HP", start = 10, most = 20 }'


@pytest.fixture
def game(seat, tmp_path):
    def game(more="", **rules):
        (folder := tmp_path / "game").mkdir()
        (folder / "pack.toml").write_text(BARE + more, encoding="utf-8")
        return seat([{"name": "Kit"}], folder, **rules)

    return game


@pytest.mark.parametrize("own", ["", OWN_HARM])
@pytest.mark.parametrize(
    ("how", "harm"),
    [("", 1), (", ignoring armour", 3), (" with one piercing", 2), (" with five piercing", 3)],
)
def test_armour_and_what_gets_past_it(game, own, how, harm):
    mc = game(own)
    mc("add a foe called Grub with two armour", "set Kit's armour to two")
    mc(f"Grub takes three harm{how}", f"Kit takes three harm{how}")
    assert (mc["Grub"].harm, mc["Kit"].harm) == (harm, harm)


def test_hit_points_are_lost_to_damage(game):
    mc = game(HIT_POINTS)
    mc("add a foe called Grub with four HP and one armour", "Grub takes three damage")
    assert mc["Grub"].hp == 2
    assert "Grub is down" in mc("Grub loses two HP").text


def test_a_foe_is_down_when_its_boxes_are_full(game):
    mc = game()
    assert "Grub is down" in mc("add a foe called Grub with two harm boxes", "Grub takes two harm").text
    assert "up again" in mc("Grub heals one harm").text
    mc.refused("add a foe called Pip with zero harm boxes", "from 1 to 100")


@pytest.mark.parametrize(
    ("said", "names"),
    [
        ("add three guards", ["Guard 1", "Guard 2", "Guard 3"]),
        ("add two foes called Cultist", ["Cultist 1", "Cultist 2"]),
        ("add a pack of two wolves", ["Wolf 1", "Wolf 2"]),
        ("add two zombies", ["Zombie 1", "Zombie 2"]),
        ("add two henchmen with one armour each", ["Henchman 1", "Henchman 2"]),
    ],
)
def test_a_group_of_foes(game, said, names):
    mc = game()
    mc(said, f"{names[1]} takes two harm")
    assert [each["name"] for each in mc.export()["npcs"]] == names
    assert (mc[names[0]].harm, mc[names[1]].harm > 0) == (0, True)


@pytest.mark.parametrize(
    "who", ["the wolves take", "each wolf takes", "all of the wolves suffer", "the wolves each take"]
)
def test_a_group_of_foes_is_hurt_together(game, who):
    mc = game()
    mc("add two wolves", "add a foe called Grub", f"{who} two harm")
    assert [each["harm"] for each in mc.export()["npcs"]] == [2, 2, 0]


@pytest.mark.parametrize("said", ["add three harm", "add two conditions", "add twenty guards"])
def test_what_is_no_group_adds_nobody(game, said):
    game().refused(said, ("Say who gets that", "from 1 to 12"))


def test_the_packs_own_foes(game):
    mc = game('foes.ogre = { name = "Ogre", facts = { harm_boxes = 9, armour = 1 } }')
    mc("add an ogre", "add two more ogres with three armour", "add an ogre called Tiny")
    made = [(each["name"], each["harm_boxes"], each["armour"]) for each in mc.export()["npcs"]]
    assert made == [("Ogre", 9, 1), ("Ogre 2", 9, 3), ("Ogre 3", 9, 3), ("Tiny", 9, 1)]


@pytest.mark.parametrize("own", ["", 'features = "tricks"\ntags.tricks.name = "Tricks"'])
def test_a_move_is_learnt_and_keeps_its_limit(game, own):
    mc = game(own)
    mc.refused("Kit uses Blink", "has learnt")
    assert mc("Kit learns Blink", "Kit uses Blink, rolled seven").roll["total"] == 7
    mc.refused("Kit uses Blink", "once a scene")


def test_a_condition_carries_its_penalty(game):
    mc = game()
    assert mc("Kit gains the condition winded, with minus one", "Kit digs, rolled seven").roll["total"] == 6


def test_a_part_gives_way_to_the_packs_own_use_of_its_keys(game):
    mc = game('tracks.conditions = { name = "Conditions" }\ntracks.down = { name = "Down" }')
    mc("Kit gains two conditions", "Kit gains one down")
    assert (mc["Kit"].conditions, mc["Kit"].down) == (2, 1)


def test_hold_that_buys_from_no_list(game):
    mc = game('moves.wait = { name = "Wait", stats = ["grit"], full.effects = [{ hold = 3 }] }')
    mc("Kit rolls Wait, rolled ten", "Kit spends two hold", "Kit spends a hold")
    mc.refused("Kit spends a hold", "no Hold")
    assert "Hold 3" in mc("Kit gains two hold", "Kit holds one", "status of Kit").text


def test_a_pool_is_spent_on_a_roll_a_point_at_a_time(game):
    pool = 'tracks.favour = { name = "Favour", on = ["group"], start = 2, spent = "total + 1" }'
    mc = game(f'group = {{ name = "the crew", key = "crew" }}\n{pool}')
    assert mc("Kit digs, rolled five", "Kit spends Favour").roll["total"] == 6
    assert mc("Kit spends another Favour").roll["tier"] == "partial"
    mc.refused("Kit spends Favour", "too little")
    mc("undo")
    assert mc["the crew"].favour == 1
