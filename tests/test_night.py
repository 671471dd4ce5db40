"""A whole game night, typed into the real program."""

import json

from tests.night import script


def test_the_night_plays_typed(run):
    night = script()
    played = run("chat", "--json", "--seed", 1, stdin="\n".join(line.said for line in night))
    replies = [json.loads(row) for row in played.stdout.splitlines()]
    assert (played.returncode, played.stderr, len(night) >= 150) == (0, "", True)
    assert [fault for line, reply in zip(night, replies, strict=True) for fault in line.faults(reply)] == []

    sheets = {sheet["name"]: sheet for sheet in json.loads(run("export").stdout)["characters"]}
    tracks = {name: (s["hunger"], s["humanity"], s["stains"], s["xp"]) for name, s in sheets.items()}
    assert tracks == {
        "Marta": (0, 6, 0, 0),
        "Dmitri": (2, 5, 0, 1),
        "Siobhan": (2, 8, 0, 0),
        "Ezekiel": (3, 7, 0, 0),
        "Nyx": (2, 7, 0, 0),
        "Johnny Fangs": (4, 7, 0, 0),
        "Lucian": (0, 7, 0, 1),
    }
