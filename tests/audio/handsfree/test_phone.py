"""A phone beside the laptop's microphone, in the real `listen --serve`."""

import re
from concurrent.futures import ThreadPoolExecutor

import httpx
import numpy as np

from assistant.audio.floor import HEARD_ELSEWHERE
from benchmarks.button import hold
from benchmarks.room import wait_for
from benchmarks.scenes import in_quiet, said


def test_a_sentence_said_into_a_phone_near_the_laptop_happens_once(room, start, coterie, sheets):
    game = start(room, "listen", "--json", "--serve", "--port", "0", voice={"engine": "off"})
    game.expect("Listening")
    link = re.search(r"http://\S+as=player\S+", game.output)[0]
    sound = in_quiet(said("Marta takes one harm.", "rms"), np.random.default_rng(0), after=0.3)
    with httpx.Client(base_url=link.split("/?")[0], timeout=60, trust_env=False) as phone:
        phone.get(link)
        phone.post("/api/seat", json={"character": "Marta"}).raise_for_status()
        heard = room.microphone.mark()
        with ThreadPoolExecutor() as pool:
            pool.submit(room.say, np.concatenate([np.full(160, 0.02), sound]))  # a click marks its start
            wait_for(lambda: room.microphone.audible(heard), "the sound to start")
            hold(phone, sound)
    game.wait_for(lambda: any(reply.get("why") == HEARD_ELSEWHERE for reply in game.replies), "the laptop")
    assert (len(game.answers), sheets()["Marta"]["harm"]["superficial"]) == (1, 1)
