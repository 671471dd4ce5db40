"""An export too long to parse on trust. Its log is read an entry at a time, and the first bad one ends it."""

import json
import re
from typing import Any

from assistant import files
from assistant.campaign.exports import Logged
from assistant.errors import AssistantError
from assistant.pack import rulebook

MAX_GAME = 4 * files.MEGABYTE  # all but the log, and the rulebook's texts after it
MAX_RULEBOOK = 6 * rulebook.MAX_CHARACTERS  # as JSON escapes them
MAX_ENTRY = files.MEGABYTE

_LOG = re.compile(r'"log"\s*:\s*\[\s*')
_FILE = re.compile(r'"(?:[^"\\]++|\\.)*+"?', re.DOTALL)
_BETWEEN = re.compile(r"\s*(?:,\s*(?=[^\s\]])|(?=\]))")


def parse(text: str, source: object) -> Any:
    log: list[Any] = []
    size = len(text)
    if opening := _LOG.search(text, 0, MAX_GAME):
        end = _read_log(text, opening.end(), log, source)
        rest = text[end : end + MAX_GAME + MAX_RULEBOOK]
        size = opening.end() + len(_FILE.sub('""', rest, MAX_GAME // 2))
        text = text[: opening.end()] + rest
    if size > MAX_GAME:
        raise AssistantError(
            f"{source} is over the limit of {MAX_GAME // files.MEGABYTE} MB outside its log. "
            "Is it the right file?"
        )
    document = files.parse_json(text, source)
    return document | {"log": log} if opening else document


def _read_log(text: str, at: int, log: list[Any], source: object) -> int:
    """Fills `log`, and returns where it ends."""
    decoder, start, window, last = json.JSONDecoder(), 0, "", 0
    while not text.startswith("]", at):
        where = f"{source}: log[{len(log) + 1}]"
        if not window or at - start > MAX_ENTRY:
            start, window = at, text[at : at + 2 * MAX_ENTRY]
        try:
            end = start + decoder.raw_decode(window, at - start)[1]
        except (ValueError, RecursionError):
            end = None
        if end is None or not (between := _BETWEEN.match(text, end)):
            line = text.count("\n", 0, at) + 1
            raise AssistantError(
                f"{where}, from line {line}, is not valid JSON, or is over the limit of "
                f"{MAX_ENTRY // files.MEGABYTE} MB. Mend it, or export the campaign again."
            )
        log.append(files.parse_json(text[at:end], where))
        if last >= (last := files.validated(Logged, log[-1], where).id):
            raise AssistantError(f"{where}: each id must be higher than the one before.")
        at = between.end()
    return at
