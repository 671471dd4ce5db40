"""Voices on the page, in a real browser. The prints are made up, since no sound is needed to mend one."""

import numpy as np
from playwright.sync_api import expect

from assistant.audio.listening.ears import Utterance
from assistant.audio.listening.recogniser import Transcript
from assistant.audio.overhearing.overhearer import Overhearer
from assistant.audio.overhearing.speakers import Speakers
from assistant.speakers.voiceprint import Voiceprint
from tests.web.pages import button, look, tap


def test_a_voice_is_learnt_mended_and_forgotten_by_taps(site, screen):
    table, page = site.table, screen()
    marta, nyx = (Voiceprint(vector, 8, "test") for vector in np.eye(2, dtype=np.float32))
    microphone, overhearer = Speakers(table, "test"), Overhearer(table, lambda: 0)

    def say(text, voice):
        said = Utterance(Transcript(text, voiceprint=voice), 0, 0, table.voices.speaker(voice))
        return microphone.answer(said, overhearer.overhear)

    table.voices.learn("Marta", marta)
    tap(page, "Voices")
    tap(page, "Learn : Nyx")
    expect(page.get_by_role("progressbar")).to_be_visible()
    say("I was born in Leeds.", nyx)
    expect(button(page, "Forget : Nyx")).to_be_visible()
    assert say("I hunt, sanguine.", marta).roll["character"] == "Marta"
    expect(button(page, "That was Marta")).to_have_attribute("aria-pressed", "true")
    expect(page.locator("dialog q")).to_have_text("I hunt, sanguine.")
    look(page, "voices")
    tap(page, "That was Nyx")
    expect(page.locator("#log")).to_contain_text("Correction")
    assert table.last_roll()["character"] == "Nyx"
    assert table.voices.saved()["Nyx"].seconds == 16
    page.reload()
    tap(page, "Last heard: Nyx")
    tap(page, "Forget : Marta")
    expect(button(page, "Forget : Marta")).to_have_count(0)
    assert table.voices.learnt() == ["Nyx"]
