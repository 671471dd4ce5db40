import contextlib
import json
import re
import tomllib

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.campaign import Campaign
from assistant.campaign.spreadsheet import Column, Spreadsheet
from assistant.campaign.transfer import export, import_file
from assistant.errors import AssistantError
from assistant.first_release import saved
from assistant.rules.game import Game
from tests.campaign.steps import add, heard, like, names, redo, sheets, undo

CSV = "name,choleric,blood,hunger,aliases\nRenée,2,-1,3,Ren\nO’Hara,0,1,1,\n"
SIDEWAYS = "Name,Renée,O’Hara\nCholeric,+2,0\nBlood,-1,1\nHunger,3,\nAliases,Ren,\n"
TOML = """
[[characters]]
name = "Renée"
aliases = ["Ren"]
hunger = 3
resonances = { choleric = 2 }
stats = { blood = -1 }

[[characters]]
name = "O’Hara"
stats = { blood = 1 }
"""
SHEETS = [
    {"name": "Renée", "aliases": ["Ren"], "hunger": 3, "resonances": {"choleric": 2}, "stats": {"blood": -1}},
    {"name": "O’Hara", "stats": {"blood": 1}},
]
JSON = json.dumps({"characters": SHEETS}, ensure_ascii=False)


@pytest.fixture
def bring(campaign, tmp_path):
    def bring(content, name="coterie.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return import_file(campaign, tmp_path / name)

    return bring


SAME = {
    "csv": CSV,
    "toml under another ending": TOML,
    "json": JSON,
    "json list": json.dumps(SHEETS),
    "json nulls": JSON.replace('"hunger": 3', '"Hunger": 3, "pronouns": null'),
    **{
        f"{encoding} {text[:5]}": text.encode(encoding)
        for text in (CSV, TOML, JSON)
        for encoding in ("utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252")
    },
    "crlf": CSV.replace("\n", "\r\n"),
    "cr": CSV.replace("\n", "\r"),
    "semicolons": "sep=;\n" + CSV.replace(",", ";"),
    "tabs": CSV.replace(",", "\t"),
    "stray spaces": CSV.replace(",", " , "),
    "title and empty rows": "Chicago, by night,,,\n,,,,\n\n" + CSV.replace("\nO", "\n,,,,\n\nO") + ",,,,\n",
    "headings": CSV.replace("name,choleric,blood,hunger", "Character Name,CHOLERIC,stats.blood,Hunger (0-5)"),
    "signs": CSV.replace("2,-1,3", "+2,−1,3.0"),
    "text cells": CSV.replace("2,-1,3", '\'+2,"=""-1""", "3" '),
    "short rows": CSV.replace("0,1,1,", ",1"),
    "empty first column": "".join(f",{line}\n" for line in CSV.splitlines()),
    "markdown table": "".join(
        f"| {line.replace(',', ' | ')} |\n"
        for line in CSV.replace("\nR", "\n---,:-:,--:,---,---\nR").splitlines()
    ),
    "capitals in json": JSON.replace("characters", "Characters"),
    **{f"fenced {text[:5]}": f"\n```text\n{text}\n```\n".encode("utf-8-sig") for text in (CSV, TOML, JSON)},
    **{
        f"no-break spaces {text[:5]}": text.replace(" ", "\xa0")
        for text in (CSV.replace(",", ", "), TOML, JSON)
    },
    "sideways": SIDEWAYS,
    "sideways, with a title and a margin": "Chicago;;;\n\n"
    + "".join(f";{line}\n" for line in SIDEWAYS.replace(",", ";").splitlines()),
    "sideways, with an empty corner": SIDEWAYS.removeprefix("Name"),
    "sideways, with rows of its own": SIDEWAYS.replace("Name", "Stat").replace("\nC", "\nSnack,Figs,Tea\nC"),
    "sideways, with the headings between": re.sub(r"(?m)^(\w+),([^,]*)", r"\2,\1", SIDEWAYS),
    "sideways, with labels for groups": re.sub("(?m)^(?=.)", ",", SIDEWAYS).replace(",Blood", "Stats,Blood"),
    "sideways, with the name last": "\n".join(reversed(SIDEWAYS.splitlines())),
    "headings again": CSV.replace("\nO", "\n" + CSV.splitlines()[0] + "\nO"),
}


@pytest.mark.parametrize("variant", SAME)
def test_a_file_as_people_save_it_gives_the_clean_result(campaign, bring, variant):
    bring(SAME[variant])
    assert sheets(campaign) == SHEETS


def test_only_a_name_is_needed(campaign, bring):
    bring("name\nNan\n")
    [sheet] = json.loads(export(campaign))["characters"]
    assert (sheet["name"], sheet["hunger"], sheet["humanity"], sheet["stats"]["wits"]) == ("Nan", 1, 7, 0)


def test_tracks_and_lists_come_in_from_a_spreadsheet(campaign, bring):
    bring('Name,Choleric surges,Aggravated harm,Advanced,Resources\nNyx,2,1,Slip Away,"van, burner phone"\n')
    [nyx] = sheets(campaign)
    assert (nyx["surges"], nyx["harm"]) == ({"choleric": 2}, {"aggravated": 1})
    assert (nyx["advanced"], nyx["resources"]) == (["slip_away"], ["van", "burner phone"])


@pytest.mark.parametrize("heading", ["Sanguine surge", "Surge: sanguine", "surges.sanguine"])
def test_a_surge_column_is_not_taken_for_the_score(campaign, bring, heading):
    bring(f"name,{heading}\nNyx,2\n")
    assert sheets(campaign) == [{"name": "Nyx", "surges": {"sanguine": 2}}]


def test_a_name_that_is_anothers_alias_is_doubted(campaign, bring):
    bring(CSV)
    imported = bring("name\nRen\n")
    assert imported.warnings == ('Renée and Ren both answer to "Ren". Change or remove one.',)


def test_the_tables_own_columns_are_skipped_with_a_warning(campaign, bring):
    assert "Phone, Snacks" in bring("Phone,Name,Snacks\n555,Nyx,crisps\n").warnings[0]
    assert names(campaign) == ["Nyx"]


@pytest.mark.parametrize("own", ["Stamina", "Status", "Charm", "HP", "Humility", "Hunger 2", "Hunter"])
def test_a_column_of_ones_own_that_looks_like_ours_is_skipped(campaign, bring, own):
    assert own in bring(f"name,hunger,{own}\nNyx,3,4\n").warnings[0]
    assert sheets(campaign) == [{"name": "Nyx", "hunger": 3}]


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("name,hunger\nShadow,1\nBlood,2\nWits,3\n", ["Shadow", "Blood", "Wits"]),
        ("name\nShadow\nBlood\n", ["Shadow", "Blood"]),
        ("name,player\nShadow,Sam\nBlood,Al\n", ["Shadow", "Blood"]),
        ("name,age\nShadow,3\nNyx,4\nMarta,5\n", ["Shadow", "Nyx", "Marta"]),
        ("name,Marta,Shadow\nblood,1,2\nhunger,1,2\n", ["Marta", "Shadow"]),
        ("name,Marta\nhunger,2\n", ["Marta"]),
    ],
)
def test_a_character_called_by_a_heading_does_not_turn_the_sheet_round(bring, content, expected):
    assert list(bring(content).names) == expected


def test_a_spreadsheet_has_the_columns_that_it_is_given():
    columns = {
        "STR": Column(("stats", "str")),
        "hit points": Column(("hp",)),
        "gear": Column(("gear",), "list"),
    }
    rows = Spreadsheet(columns).read_csv("Name,Str,Hit_Points,Gear,Hunger\nBrak,+2,20,axe; rope,3\n", "party")
    assert rows.sheets == {
        "party, line 2": {"name": "Brak", "stats": {"str": 2}, "hp": 20, "gear": ["axe", "rope"]}
    }
    assert rows.warnings == ["Skipped columns that are not on a sheet: Hunger."]


@pytest.mark.parametrize(("name", "encoding"), [("Łukasz", "cp1250"), ("O’Hara", "mac-roman")])
def test_a_guess_is_never_silent_and_can_be_mended(campaign, bring, tmp_path, name, encoding, caplog):
    imported = bring(f"name,hunger\n{name},3\n".encode(encoding))
    assert names(campaign)[0] in imported.summary
    assert "--encoding" in caplog.text
    undo(campaign)
    assert import_file(campaign, tmp_path / "coterie.csv", encoding).names == (name,)


def test_import_names_whom_it_read_and_takes_an_encoding(run, tmp_path):
    (tmp_path / "coterie.csv").write_bytes("name\nИван\n".encode("cp1251"))
    assert "--encoding" in run("import", "coterie.csv").stderr
    told = run("import", "--encoding", "cp1251", "coterie.csv")
    assert (told.stdout, "--encoding" in told.stderr) == ("Imported Иван.\n", False)
    assert "line 2 is not in utf-8" in run("import", "--encoding", "utf-8", "coterie.csv").stderr
    assert run("import", "--encoding", "zip", "coterie.csv").returncode == 2


@pytest.mark.parametrize(
    "broken", ['[["Marta"', '[[{"name": "Marta"}', '"characters": [\nname = 1', "name: 1"]
)
def test_broken_json_is_called_json(bring, broken):
    with pytest.raises(AssistantError, match="not valid JSON"):
        bring(broken, "coterie.json")


REFUSED = [
    ("name,cholric\nMarta,2\n", 'Did you mean "choleric"'),
    ("name,hunger\nMarta,2\nNyx,9\n", r"line 3 \(Nyx\): hunger: should be from 0 to 5, not 9"),
    ("name,hunger\nMarta,lots\n", "whole number, not 'lots'"),
    ("name,hunger\nMarta,1.5\n", "whole number"),
    ("name,hunger\n,2\n", "line 2: name: this is missing"),
    ("name,hunger\nMarta,1,5\n", "more cells"),
    ('name,hunger\n"Marta,1\nNyx,2\n', "quotes"),
    ("name,hunger,Hunger\nMarta,1,2\n", "two columns"),
    ("name,hunger\nMarta,1\nTotal,1\n", "totals"),
    ("name\nRenée\nrenee\n", "same name"),
    ("Marta,2\n", 'no "name" column'),
    ("name,hunger\n", "no characters"),
    ("", "empty"),
    (b"PK\x03\x04\x14\x00\x06\x00\x08\x00 a workbook", "cannot be read as a workbook"),
    (b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00\x01", "not a text file"),
    ("name,hunger\nMarta," + "9" * 100_000, "far too large"),
    ("name," + ",".join(f"h{number}" for number in range(200_000)), "1,000 columns"),
    ("name\n" + "a\n" * 500_000, "2,000 rows"),
    ('{"name": "Marta", "aliases": [' + "0," * 500_000 + "0]}", "over 10,000 mistakes"),
    ("name,Marta,Nyx\nblood,1,1\nhunger,2,9\n", r"column 3 \(Nyx\): hunger"),
    ("name,Marta\nblood,1\nwits,1\nhungr,2\n", 'unknown row "hungr"'),
    ("name,flegmatic\nMarta,2\n", 'Did you mean "phlegmatic"'),
    (TOML.replace("hunger", "hungre"), 'hungre: unknown key. Did you mean "hunger"'),
    (TOML.replace("blood", "blod"), 'stats.blod: unknown key. Did you mean "blood"'),
    (TOML.replace("hunger", "wits"), 'belongs under "stats"'),
    (TOML.replace("characters", "character"), 'Did you mean "characters"'),
    (TOML.replace("= 3", "= true"), "should be a number"),
    (TOML.replace('"Ren"', "“Ren”").replace('"Renée"', "“Renée”"), "straight quotes"),
    (TOML.replace("-1", "−1"), "plain hyphen"),
    ('[characters]\nname = "Marta"', r"start each item with \[\[characters"),
    (f"Here it is:\n```toml{TOML}```", "only what is between"),
    ('{"name": "Marta", "Name": "Nyx"}', '"name" twice'),
    ('{"characters": [], "night": 2, "log": []}', "format: this is missing"),
    (JSON[:-5], "not valid JSON"),
    ('{"name": "Marta", "name": "Nyx"}', "twice"),
    ('{"format": 4, "characters": []}', "newer"),
    ('{"format": "1", "night": 2}', "format: should be a number"),
    ('{"format": 1, "night": 1e30}', "night"),
    ('{"characters": ' + "[" * 100_000, "nested"),
    ("name = 1\n" + "a." * 100_000 + "a = 1", "nested"),
    ("name\n" + "M" * 61, "at most 60"),
    ("name\n" + "".join(f"Ghoul {number}\n" for number in range(501)), "limit of 500"),
    ("name\n" + " " * 3_000_000, "limit of 2 MB"),
]


@pytest.mark.parametrize(("content", "cause"), REFUSED, ids=[cause for _, cause in REFUSED])
def test_a_bad_file_names_the_cause_and_changes_nothing(campaign, bring, content, cause):
    with pytest.raises(AssistantError, match=cause) as refusal:
        bring(content)
    assert "coterie.csv" in str(refusal.value)
    assert (campaign.game, campaign.revision) == (Game(), 0)


def test_escapes_in_a_name_are_dropped_and_markup_stays_text(campaign, bring):
    bring(json.dumps([{"name": "\x1b[31mMarta\x1b]0;title\x07\u202e"}, {"name": "<b>Nyx</b> [[rate 1]]"}]))
    assert names(campaign) == ["Marta", "<b>Nyx</b> [[rate 1]]"]


def test_a_second_import_changes_only_what_it_gives(campaign, bring):
    bring(TOML)
    bring("name,wits\nRENÉE,2\n")
    sheet, _ = sheets(campaign)
    assert (sheet["hunger"], sheet["stats"]) == (3, {"blood": -1, "wits": 2})


CHRONICLE = """
coterie = { clout = 2, currency = 1 }
npcs = [{ name = "Conrad", harm = { superficial = 2 }, harm_boxes = 9, armour = 1 }]
debts = [{ debtor = "Nyx", creditor = "Conrad", reason = "a lift home" }]
characters = [{ name = "Nyx", blood_potency = 2, armour = 1, powers = ["Cloak"], state = "torpor" }]
"""


@pytest.mark.parametrize(
    "start", [None, {}, {"format": 2}, {"format": 2, "night": 3}, {"format": 1, "night": 3}]
)
def test_the_chronicles_keys_go_out_as_they_came_in(campaign, bring, start):
    given = tomllib.loads(CHRONICLE)
    bring(CHRONICLE if start is None else json.dumps(start | given))
    assert like(json.loads(export(campaign)), given) == given
    assert sheets(campaign)[0]["harm_boxes"] == 9


def test_an_import_is_one_step_of_undo(campaign, bring):
    bring(CSV)
    undo(campaign)
    assert campaign.game == Game()


def test_a_whole_campaign_replaces_this_one_until_undone(campaign, bring, tmp_path):
    with Campaign.open(tmp_path / "other.db") as other:
        add(other, "Ezekiel")
        undo(other)
        add(other, "Nyx", secret=True, data={"dice": [1, 2]})
        theirs = export(other)
    add(campaign, "Marta")
    ours = export(campaign)

    imported = bring(theirs)
    assert imported.summary.endswith("with Nyx")
    assert "undo" in imported.warnings[0]
    assert export(campaign) == theirs
    undo(campaign)
    assert export(campaign) == ours
    redo(campaign)
    add(campaign, "Dmitri")
    assert heard(campaign) == ["Nyx", "Dmitri"]


FIRST = [*saved.Character.model_fields, *saved.Game.model_fields]
KEYS = st.sampled_from(
    [*FIRST, *Game.model_fields, "log", "blood", "id", "npcs", "debts", "coterie", "state"]
)
VALUES = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats()
    | st.text(st.characters(), max_size=8)
    | st.just(1),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=4),
    max_leaves=10,
)


@st.composite
def mangled(draw):
    raw = draw(st.sampled_from([CSV, TOML, JSON])).encode()
    for _ in range(draw(st.integers(1, 3))):
        at = draw(st.integers(0, len(raw)))
        noise = draw(st.binary(max_size=4) | st.text('",;\n[]{}=.-9\\', max_size=4).map(str.encode))
        raw = raw[:at] + noise + raw[at + draw(st.integers(0, 6)) :]
    return raw


@settings(max_examples=200, suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow])
@given(
    mangled()
    | st.binary()
    | st.builds(
        lambda start, more: json.dumps(start | more),
        st.sampled_from([{}, {"name": "Marta"}, {"format": 1}, {"format": 2}]),
        st.dictionaries(KEYS, VALUES, max_size=3),
    )
)
def test_any_file_imports_whole_or_gives_a_clear_error(campaign, bring, content):
    before = campaign.game
    with contextlib.suppress(AssistantError):
        bring(content)
        assert json.loads(export(campaign))["format"] == 3
        undo(campaign)
    assert campaign.game == before


@pytest.mark.parametrize(
    ("heading", "cell"),
    [
        ("State", "Illinois"),
        ("Armour", "leather jacket"),
        ("Blood Potency", "2nd"),
        ("Armor", "15"),
        ("Fed", "yes"),
        ("Bane", "burns in moonlight"),
        ("Stats", "see the back"),
    ],
)
def test_a_column_of_ones_own_under_a_heading_of_ours_is_skipped(campaign, bring, heading, cell):
    imported = bring(f"name,blood,{heading}\nOla,1,{cell}\n")
    assert imported.warnings == (f"Skipped columns that are not on a sheet: {heading}.",)
    sheet = campaign.game.sheet("Ola")
    assert (sheet.score("blood"), sheet.tracks, sheet.tags) == (1, {}, {})


def test_one_bad_cell_does_not_disown_a_column(bring):
    with pytest.raises(AssistantError, match=r"line 3 \(Pia\): armour: should be a whole number"):
        bring("name,armour\nOla,1\nPia,leather\n")


@pytest.mark.parametrize(
    ("cell", "items"),
    [
        ("old van; $1,000 in cash", ("old van", "$1,000 in cash")),
        ("old van, $1,250,000,2 knives", ("old van", "$1,250,000", "2 knives")),
        ("a flat in Gary, Indiana; knife", ("a flat in Gary, Indiana", "knife")),
        ("van (old, rusty), knife", ("van (old, rusty)", "knife")),
    ],
)
def test_a_comma_inside_an_item_does_not_part_it(campaign, bring, cell, items):
    bring(f'name,resources\nMarta,"{cell}"\n')
    assert campaign.game.sheet("Marta").tagged("resources") == items


def test_an_error_that_a_spreadsheet_saved_as_text_is_no_comment(bring):
    with pytest.raises(AssistantError, match="line 3: name is #REF!"):
        bring("name,hunger\nMarta,1\n#REF!,2\n")
