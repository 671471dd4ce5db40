"""pyttsx3's real Windows driver, over a stand-in for Windows itself."""

import sys
from types import SimpleNamespace
from unittest.mock import MagicMock, patch

import pytest
import pyttsx3

from assistant.audio.speaking import system_voices
from assistant.errors import AssistantError


def token(name, **attributes):
    return SimpleNamespace(
        Id=f"Tokens\\{name}", GetDescription=lambda: name, GetAttribute=attributes.__getitem__
    )


HEDDA, NAMELESS = token("Hedda", Language="407"), token("Nameless")
ANNA, HAZEL = token("Anna", Language="409;9"), token("Hazel", Language="809")


def chosen(default, others, wanted=None):
    comtypes = MagicMock()
    sapi = comtypes.client.CreateObject.return_value
    sapi.Voice, sapi.GetVoices.return_value = default, [*others, default]
    modules = {"comtypes": comtypes, "comtypes.client": comtypes.client, "comtypes.gen": comtypes.gen}
    with patch.dict(sys.modules, modules | {"pythoncom": MagicMock()}):
        engine = pyttsx3.Engine("sapi5")
    engine.proxy.setBusy(False)
    return system_voices.choose(engine, wanted), sapi.Voice.GetDescription()


def test_a_default_voice_that_is_not_english_gives_way_to_one_that_is():
    assert chosen(HEDDA, [NAMELESS, ANNA]) == (True, "Anna")


def test_an_english_default_stays():
    assert chosen(HAZEL, [HEDDA, ANNA]) == (True, "Hazel")


def test_a_system_with_no_english_voice_is_noticed():
    assert chosen(HEDDA, [NAMELESS]) == (False, "Hedda")


def test_a_named_voice_is_taken_in_any_language_and_a_wrong_name_gets_the_english_ones():
    assert chosen(HAZEL, [HEDDA, ANNA], "hedda") == (True, "Hedda")
    with pytest.raises(AssistantError, match=r"one of: Anna; Hazel$"):
        chosen(HAZEL, [HEDDA, ANNA], "Nosferatu")
