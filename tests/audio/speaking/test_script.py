import shutil
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.audio.speaking.script import clauses


def test_the_opening_name_stands_alone_and_the_rest_goes_by_sentence():
    assert clauses("Marta, Feed, sanguine: nine. Hunger down to two.", {}) == [
        "Marta,",
        "Feed, sanguine:",
        "nine.",
        "Hunger down to two.",
    ]


@pytest.mark.parametrize("name", ['<rate speed="10"/>Bob', "[[slnc 9000]] Bob", "\x01450SBob", "\x1b[2JBob"])
def test_markup_in_a_name_is_only_words(name):
    said = " ".join(clauses(f"{name} feeds.", {}))
    assert "Bob feeds." in said
    assert not set(said) & set('<>[]/="\x01\x1b')


def test_a_respelling_takes_whole_names_in_any_case():
    said = clauses("Al and Alice see AL's car", {"Al": "ahl", "": "nothing"})
    assert said == ["ahl and Alice see ahl's car"]


@given(st.text(max_size=400), st.dictionaries(st.text(max_size=5), st.text(max_size=9), max_size=3))
def test_any_text_gives_short_clauses_with_something_to_say(text, pronunciations):
    for clause in clauses(text, pronunciations):
        assert len(clause) <= 160 and clause.isprintable() and any(map(str.isalnum, clause))


@pytest.mark.skipif(not shutil.which("espeak-ng"), reason="needs espeak-ng")
@pytest.mark.parametrize(
    ("word", "sounds_like", "phonemes"),
    [
        ("choleric", "collerick", "k'0l3r,Ik"),
        ("phlegmatic", None, "flEgm'atIk"),
        ("melancholic", None, "m,El@Nk'0lIk"),
        ("sanguine", None, "s'aNgwIn"),
        ("Siobhan", "shiv-AWN", "S'Iv'O:n"),
        ("Saoirse", "SEER-sha", "s'i@3S@"),
        ("Niamh", "NEEV", "n'i:v"),
    ],
)
def test_pronunciation(word, sounds_like, phonemes):
    """eSpeak NG finds the phonemes both for the system's voice on Linux and for Piper."""
    (clause,) = clauses(word, {word: sounds_like} if sounds_like else {})
    said = subprocess.run(
        ["espeak-ng", "-qx", "-v", "en", clause], capture_output=True, text=True, check=True
    )
    assert said.stdout.strip() == phonemes
