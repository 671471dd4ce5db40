"""Words such as "in secret", which may go with any command, so that no template need allow for them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from assistant.understanding.lists import TermList
from assistant.understanding.readings import Intent, Reading


def read(text: str, lists: Mapping[str, TermList], reader: Callable[[str], Reading]) -> Reading:
    whole, terms = reader(text), lists["secretly"].terms if "secretly" in lists else ()
    phrases = "|".join(re.escape(each) for term in terms for each in term.phrases)
    found = re.search(rf"(?i),? ?\(?\b(?<!not )({phrases})\b\)?[,:]?", text) if phrases else None
    if not found:
        return whole
    before, after = text[: found.start()], text[found.end() :]
    goes_on = any(map(str.isalnum, after))
    # A note's words are all its own, and so is a name that goes on: "the condition secretly in love".
    set_off = found[0].startswith(",") or (whole.intent and whole.intent.name == "something_else")
    own = whole.intent and any(
        found[1] in str(value) and (goes_on or (slot == "text" and not set_off))
        for slot, value in whole.intent.slots.items()
    )
    if own:
        return whole
    if whole.intent and whole.intent.slots.get("secret"):
        return replace(whole, more=tuple(map(_secret, whole.more)))
    pause = "," if found[0].startswith(",") and goes_on else ""
    rest = reader(f"{before}{pause}{after}".strip())
    meant = rest if rest.intent else whole
    if meant.intent is None:
        return whole
    rivals, more = (tuple(map(_secret, each)) for each in (meant.rivals, meant.more))
    return replace(meant, intent=_secret(meant.intent), rivals=rivals, more=more)


def _secret(intent: Intent) -> Intent:
    return replace(intent, slots=intent.slots | {"secret": True})
