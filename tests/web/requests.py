"""Using the page over HTTP."""

import json
from contextlib import contextmanager


def say(client, text, **more):
    return client.post("/api/say", json={"text": text, **more}).json()


def state(client):
    return client.get("/api/state").json()


@contextmanager
def events(client, **query):
    with client.stream("GET", "/api/events", params=query) as response:
        yield (json.loads(line[6:]) for line in response.iter_lines() if line)


def do(client, intent, **slots):
    return client.post("/api/do", json={"intent": intent, "slots": slots, "text": "a tap"}).json()


def press(client, tap, **more):
    """Send a tap that the server offered."""
    return do(client, tap["intent"], **tap["slots"], **more)


def form(client, **query):
    return client.get("/api/form", params=query).raise_for_status().json()
