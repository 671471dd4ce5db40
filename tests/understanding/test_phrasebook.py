"""Reading text, on a grammar that has nothing to do with the game's own files."""

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from assistant import AssistantError
from assistant.understanding import Grammar, Phrasebook, Term, expand, fold, sounds_alike

DOCUMENT = {
    "intents": {
        "move": {
            "data": [
                {
                    "sentences": ["{character} {move} <extra*>"],
                    "metadata": {"expects": ["resonance"], "examples": ["Anna feeds, choleric"]},
                }
            ]
        },
        "condition": {"data": [{"sentences": ["{character} gain[s] [the] condition {text:condition}"]}]},
        "set": {"data": [{"sentences": ["set ({character}['s] hunger; to {die:value})"]}]},
        "short": {"data": [{"sentences": ["{character} {die}"], "metadata": {"class": "typed"}}]},
    },
    "lists": {
        "character": {"unknown": True},
        "text": {"wildcard": True},
        "die": {"range": {"from": 1, "to": 6}},
        "resonance": {"values": ["choleric", "sanguine", "phlegmatic", "melancholic"]},
        "move": {
            "values": [
                {"in": "feed[s]", "out": "feed"},
                {"in": "hunt[s]", "out": "hunt"},
                {"in": "discerns vibes", "out": "discern"},
                {"in": "dirt(y|ies) [his|her] claws", "out": "claws"},
            ]
        },
    },
    "expansion_rules": {"extra": "({resonance}|rolled {die:faces+} [and] {die:faces+})"},
    "skip_words": ["okay", "um", "well"],
}
GRAMMAR = Grammar({"test": DOCUMENT})


def book(*names):
    names = names or ("Marta", "Siobhan", "Nyx", "Al", "Alice", "O'Hara", "Renée", "Johnny Fangs")
    return Phrasebook(GRAMMAR, {"character": [Term(name, (name,)) for name in names]}, "hey raven")


@pytest.mark.parametrize(
    ("heard", "slots"),
    [
        ("Martha feeds, caloric", ("Marta", "feed", "choleric")),
        ("shivawn dirty claws", ("Siobhan", "claws")),
        ("Nicks discern vibe", ("Nyx", "discern")),
        ("okay, um, Nick's hunts, sang win", ("Nyx", "hunt", "sanguine")),
        ("Jonny Fang's feeds, flegmatic", ("Johnny Fangs", "feed", "phlegmatic")),
        ("Al feeds", ("Al", "feed")),
        ("renee hunts", ("Renée", "hunt")),
        ("O’Hara hunts", ("O'Hara", "hunt")),
        ("Marta feeds, rolled 4 and to", ("Marta", "feed", [4, 2])),
        ("set Marta's hunger to 3", ("Marta", 3)),
        ("set to three Marta's hunger", (3, "Marta")),
        ("Marta gains the condition well Fed (mostly)", ("Marta", "well Fed (mostly)")),
    ],
)
def test_misheard_commands_land(heard, slots):
    reading = book().read(heard, typed=False)
    assert tuple(reading.intent.slots.values()) == slots
    assert not reading.rivals


@pytest.mark.parametrize(
    "talk",
    [
        "Marta feeds the cat",
        "if Marta hunts",
        "Marta fed",
        "Marta hunted",
        "Marta needs",
        "Marta hurts",
        "Johnny Fangs hurts",
        "Martin hunts",
        "Marta feeds, choleric, sanguine",
        "Marta four",
        "Marta",
        "",
    ],
)
def test_talk_has_no_meaning(talk):
    assert book().read(talk, typed=False).intent is None


@pytest.mark.parametrize("typed", ["marta feed chol", "mrata feeds choleric", "MARTA FEEDS CHOLERCI"])
def test_typing_is_forgiven(typed):
    assert book().read(typed).intent.slots == {"character": "Marta", "move": "feed", "resonance": "choleric"}


def test_a_near_tie_has_rivals_and_an_exact_name_has_none():
    both = book("Marta", "Martha")
    tie = both.read("Marda feeds", typed=False)
    assert {each.slots["character"] for each in (tie.intent, *tie.rivals)} == {"Marta", "Martha"}
    exact = both.read("Martha feeds", typed=False)
    assert (exact.intent.slots["character"], exact.rivals) == ("Martha", ())


def test_a_respelling_is_heard():
    names = {"character": [Term("Caoimhe", ("Caoimhe",), ("KEE-va",))]}
    assert Phrasebook(GRAMMAR, names).read("Kiva hunts", typed=False).intent.slots["character"] == "Caoimhe"


def test_an_unknown_name_is_reported_only_when_it_was_meant_for_us():
    assert book().read("Bob feeds").unknown == "Bob"
    assert book().read("hey raven, Bob feeds", typed=False).unknown == "Bob"
    assert book().read("Bob feeds", typed=False).unknown is None


def test_the_wake_word():
    assert book().read("Okay, hey Raven, Marta feeds", typed=False).woke
    assert book().read("Hey raven.", typed=False).wake_only
    assert not book().read("They say hey raven", typed=False).woke


def test_what_may_go_on():
    assert book().read("Marta feeds").intent.unfinished
    assert not book().read("Marta feeds, choleric").intent.unfinished
    assert book().may_go_on("Marta gains the", {"open"})
    assert not book().may_go_on("Marta is", {"open"})


def test_completions_use_the_names_at_the_table():
    assert book().completions("marta feeds, ch") == ["choleric"]
    assert book().completions("si") == ["Siobhan"]


def test_word_pairs_follow_the_templates():
    pairs = book().word_pairs()
    assert {("", "marta"), ("johnny", "fangs"), ("feeds", "choleric"), ("choleric", "")} <= pairs
    assert ("choleric", "feeds") not in pairs


def test_words():
    assert fold("Renée’s +1, -2 and 2d6; 21st") == "renee s plus one minus two and two d six twenty first"
    assert sorted(expand("dirt(y|ies) [my] claws")) == [
        "dirties claws",
        "dirties my claws",
        "dirty claws",
        "dirty my claws",
    ]
    assert sounds_alike("Marta", "Martha")
    assert not sounds_alike("Marta", "Dmitri")


@pytest.mark.parametrize(
    ("sentence", "reason"),
    [("(a|b", "do not pair up"), ("{nobody} feeds", "no list called nobody"), ("<loop>", "holds itself")],
)
def test_a_bad_template_fails_when_it_is_loaded(sentence, reason):
    document = {
        "intents": {"x": {"data": [{"sentences": [sentence]}]}},
        "expansion_rules": {"loop": "a <loop>"},
    }
    with pytest.raises(AssistantError, match=f"mine.yaml.*{reason}"):
        Grammar({"mine.yaml": document})


def test_bad_yaml_names_its_line(tmp_path):
    (file := tmp_path / "bad.yaml").write_text("lists:\n  a: [b\nintents: {}")
    with pytest.raises(AssistantError, match=r"bad\.yaml is not valid YAML at line 3"):
        Grammar.load([file])


JUNK = st.text(max_size=6)


@given(JUNK, st.sampled_from(["Marta", "Nix", "Zebulon", "the"]), JUNK, st.booleans())
@example("", "Marta", "", False)
def test_a_command_among_any_text_is_for_a_name_that_was_said(before, who, after, typed):
    intent = book().read(f"{before} {who} hunts {after}", typed).intent
    meant = {"Marta": "Marta", "Nix": "Nyx"}.get(who)
    if meant and not fold(before + after):
        assert intent.slots == {"character": meant, "move": "hunt"}
    elif intent and not fold(before):
        assert intent.slots["character"] == meant
