"""The intents and slots of the first release's replies, where today's commands have others."""

from dataclasses import replace

from assistant.reply import Reply
from assistant.rules.command import Command


def as_before(reply: Reply, command: Command) -> Reply:
    slots = reply.slots
    if command.intent == "gain" and command.draws_on and command.track in ("superficial", "aggravated"):
        return replace(reply, intent="owed_harm", slots=slots | {"kind": command.track})
    if command.intent == "set" and command.track == "harm_boxes":
        return replace(reply, intent="set_boxes")
    if command.intent == "skip" and command.owner:
        return replace(reply, slots=slots | {"owner": command.owner})
    if command.intent == "brevity":
        return replace(reply, slots=slots | {"brief": slots.get("say") != "everything"})
    return reply
