"""`pack check`, and that a pack is only data."""

import json
import random
import shutil
import tomllib

import pytest
from click.testing import CliRunner

from assistant.cli.main import cli
from assistant.errors import AssistantError
from assistant.library import load_library
from assistant.pack.folders import merged, shipped_packs
from assistant.pack.switches import Rules
from assistant.shipped import shipped
from assistant.understanding import expand
from benchmarks.packs import write_pack

SMALL = """
name = "Small"
scores.stats.names = { grit = "Grit" }
tracks.stress = { name = "Stress" }
tracks.luck = { name = "Luck" }
moves.dig = { name = "Dig", stats = ["grit"] }
"""


@pytest.fixture
def check(tmp_path):
    """The lines that `pack check` prints for a small pack with these further files."""

    def check(toml="", yaml=""):
        for name, text in {"pack.toml": SMALL, "more.toml": toml, "said.yaml": yaml}.items():
            (tmp_path / name).write_text(text, encoding="utf-8")
        result = CliRunner().invoke(cli, ["pack", "check", str(tmp_path)], catch_exceptions=False)
        assert result.exit_code == bool(result.stdout), result.output
        return result.stdout.replace(f"{tmp_path}/", "").replace(f"{tmp_path}\\", "").splitlines()

    return check


def saying(sentence, intent="gain", more=""):
    return f'intents: {{{intent}: {{data: [{{sentences: ["{sentence}"], {more}}}]}}}}\n'


@pytest.mark.parametrize("name", shipped_packs())
def test_what_we_ship_has_no_mistakes(name):
    result = CliRunner().invoke(cli, ["pack", "check", name], catch_exceptions=False)
    assert (result.exit_code, result.stdout) == (0, "")


def test_a_copy_plays_from_any_folder(seat, tmp_path):
    folder = shutil.copytree(shipped("packs") / "coterie", tmp_path / "my game [2]")
    assert seat(pack=folder)("Ada feeds, choleric, rolled nine").roll["total"] == 11


def test_one_file_is_enough(check, seat, tmp_path):
    assert check() == []
    gm = seat([{"name": "Ada", "stats": {"grit": 2}}], tmp_path)
    assert gm("Ada digs, rolled five").roll["tier"] == "partial"


def test_two_thousand_moves_are_each_told_apart(seat, tmp_path):
    moves = write_pack(tmp_path, 2000)
    book = seat((), tmp_path).table.phrasebook()
    assert {said: book.read(f"Ada {said}").intent.slots["move"] for said in moves} == moves


def test_mistakes_of_every_kind_are_found_in_one_run(check):
    toml = """
    tracks.stress.mots = 3
    moves.dig.stats = ["girt"]
    moves.dig.miss.effects = [{ sett = "stress" }, { add = "stres" }, { say = "{name.__class__}" }]
    moves.run = { stats = ["grit"] }
    moves.hop = { name = "Hop", effects = [{ then = "run" }] }
    """
    assert sorted(check(toml, saying("{charcter} digs"))) == [
        'more.toml: moves.dig.miss.effects[1].sett: unknown key. Did you mean "set"?',
        'more.toml: moves.dig.miss.effects[2].add: "stres" is not a track or a score. Did you mean "stress"?',
        'more.toml: moves.dig.miss.effects[3].say: ".__class__" is not a placeholder or a name; remove it.',
        'more.toml: moves.dig.stats: "girt" is not a stat. Did you mean "grit"?',
        "more.toml: moves.run.name: this is missing. Add it.",
        'more.toml: tracks.stress.mots: unknown key. Did you mean "most"?',
        'said.yaml: intents.gain.data[1].sentences[1]: "{charcter} digs" cannot be used: there is no list '
        'called charcter. Did you mean "character"?',
    ]


def test_each_unreadable_file_is_named(check):
    assert [line.split(":")[0] for line in check("name = ", "a: [")] == [
        "more.toml is not valid TOML",
        "said.yaml is not valid YAML at line 2. Check its indents and quotes.",
    ]


def test_a_file_that_would_be_passed_over_is_named(check, tmp_path):
    (tmp_path / "words.yml").touch()
    assert check() == ["words.yml: it is not read. End its name in .toml or .yaml."]


CHAIN = "\n".join(f'formulas.f{n} = "f{n + 1} + 1"' for n in range(150)) + '\nformulas.f150 = "1"'
PING = 'triggers.a = { when = ["stress"], effects = [{ add = "luck" }]%s }\n'
PONG = 'triggers.b = { when = ["luck"], effects = [{ add = "stress" }] }'


@pytest.mark.parametrize(
    ("toml", "told"),
    [
        ('moves.dig.miss.says = "{name.upper}"', '"name" has no parts'),
        ("moves.dig.rolls = \"__import__('os')\"", "moves.dig.rolls"),
        ('moves.dig.rolls = "9 ** 9 ** 9"', "may hold only"),
        ('moves.dig.rolls = "[x for x in dice]"', "may hold only"),
        ("tracks.stress.most = 99999999999999", "tracks.stress.most"),
        ("tracks.stress.start = 11", "runs from 0 to 10"),
        ('tracks.stress.start = "luck"\ntracks.luck.start = "tracks.stress"', "leads back to itself"),
        (CHAIN, "chain of over"),
        ('moves.dig.effects = [{ then = "dig" }]', "dig -> dig"),
        (PING % "" + PONG, "leads back to itself"),
        (PING % ', if = "stress > 0"' + PONG, "never end"),
        ('roll.tier = "total"', "roll.tier"),
        (f'moves.dig.phrases = ["({"(a|b)" * 40})"]', "too many wordings"),
        ("switches.dice = { default = 1 }", "switches.dice"),
        ('tracks.name = { name = "Name" }', "tracks.name"),
        ('tags.player = { name = "Player" }', "tags.player"),
        ('tracks.reports = { name = "Reports" }', "tracks.reports"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_the_rules(check, toml, told):
    assert told in check(toml)[0]


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
RULES = "expansion_rules:\n  r0: a\n" + "".join(f'  r{n + 1}: "{f"<r{n}> " * 9}"\n' for n in range(6))


@pytest.mark.parametrize(
    ("yaml", "told"),
    [
        (LAUGHS, "over the limit"),
        ("a: &a [*a]", "over the limit"),
        ("[" * 100_000, " is "),
        ("- " * 100_000, "over the limit"),
        ("a: !!python/object/apply:os.getcwd []", "not valid YAML"),
        ("a: 2020-13-45", "in quotes"),
        (RULES + saying("<r6>"), "too large"),
        (saying("(a;b;c;d;e;f;g;h;i;j;k;l)"), "too large"),
        (f'lists: {{verb: {{values: ["{"[a] " * 40}"]}}}}', "wordings"),
        (saying("{character} rests", "rest"), "intents.rest: neither the engine nor the pack"),
        (saying("{character} frets {number:amuont}"), 'Did you mean "amount"?'),
        (saying("{character} frets", more="slots: {track: stres}"), '"stres" is not a track'),
        ("lists: {verb: {values: [{in: delves, out: delve}]}}", '"delve" is not a move'),
        (saying("{character} frets", more="metadata: {examples: [Nyx frets]}"), '"Nyx frets" does not play'),
        (saying("{character} frets", more="metadata: {class: loud}"), "metadata.class"),
        ('priming: {always: "{nobody}"}', "priming.always"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_in_the_phrases(check, yaml, told):
    first = check(yaml=yaml)[0]
    assert first.startswith("said.yaml") and told in first


def test_a_pack_reads_no_other_file(tmp_path):
    (folder := tmp_path / "pack").mkdir()
    (folder / "pack.toml").write_text(SMALL)
    (tmp_path / "private.toml").write_text("secret = 1")
    (folder / "more.toml").symlink_to(tmp_path / "private.toml")
    with pytest.raises(AssistantError, match="not a plain file"):
        load_library(str(folder), Rules())


def test_triggers_that_never_end_change_nothing_in_play(check, seat, tmp_path):
    check(PING % ', if = "stress > 0"' + PONG)
    seat([{"name": "Ada"}], tmp_path).refused("Ada takes one stress", "round in circles")


ODD = [
    "",
    "none",
    "0",
    "-1",
    "name",
    "target",
    "said",
    "{said}",
    "{target.name}",
    "dice",
    "9" * 9,
    0,
    10**9,
    True,
    [],
    {},
]
PLAY = {
    "dungeon-world": "Rook hacks and slashes Wren, rolled 9|pick two|Wren aids Rook|Rook defends, rolled 9"
    "|question 4|Wren volleys, rolled 6|pick two|Rook takes thirty damage|what does Volley do|status of Rook",
    "coterie": "Marta feeds, choleric, rolled 7|pick two|Nyx helps Marta|Nyx makes a hunger check"
    "|Nyx takes nine harm|Marta discerns vibes, rolled 9|question 1|the coterie sleeps|status of Marta",
}


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{json.dumps(key)} = {_toml(each)}" for key, each in value.items()) + "}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


def _mutate(whole, chance):
    """Walks down to a value, and drops it or puts an odd one in its place."""
    holder, key = whole, chance.choice(list(whole))
    while isinstance(inner := holder[key], dict | list) and inner and chance.random() < 0.95:
        holder, key = inner, chance.choice(list(inner) if isinstance(inner, dict) else range(len(inner)))
    if chance.random() < 0.3:
        del holder[key]
    else:
        holder[key] = chance.choice(ODD)


@pytest.mark.parametrize(
    ("name", "seed"), [("dungeon-world", n) for n in range(8)] + [("coterie", n) for n in range(3)]
)
def test_a_mutated_pack_is_refused_or_plays(seat, tmp_path, name, seed):
    whole, folder = {}, shutil.copytree(shipped("packs") / name, tmp_path / "pack")
    for path in sorted(folder.glob("*.toml")):
        whole = merged(whole, tomllib.loads(path.read_text(encoding="utf-8")))
        path.unlink()
    _mutate(whole, random.Random(seed))
    (folder / "pack.toml").write_text("\n".join(f"{key} = {_toml(each)}" for key, each in whole.items()))
    try:
        gm = seat((), folder)
    except AssistantError as error:
        assert str(folder) in str(error)
        return
    for line in (*PLAY[name].split("|"), "status", "help", "help with rolls", "undo", "new night", "recap"):
        assert gm.table.say(line).text
    gm.export()


@pytest.mark.parametrize("template", ["(pry|pries) [it] open", "a[n|ny] (b | c)d", "(a|) b[s]", "it's [a ]b"])
def test_a_flat_phrase_is_written_out_as_hassil_would(template):
    assert expand(template) == expand(f"(({template}))")
