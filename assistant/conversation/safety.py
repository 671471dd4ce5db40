"""The X card, and the table's lines and veils. Nobody learns who called for either."""

import time

from assistant.campaign import Campaign
from assistant.conversation.sitting import Answer, Sitting
from assistant.rules.command import Command
from assistant.rules.events import Said

_PAUSED = "paused"  # a setting, so that it is in no log, export or undo
_LONGEST_PAUSE = 2 * 60 * 60  # seconds; the next night does not begin deaf
UNSIGNED = ("x_card", "add_boundary")  # the intents whose speaker nobody is told of
WAITING = "Play is paused, until the MC resumes it."


def is_paused(campaign: Campaign) -> bool:
    return bool(campaign.setting(_PAUSED, 0) > time.time() - _LONGEST_PAUSE)


def lift(campaign: Campaign) -> None:
    campaign.set_setting(_PAUSED, 0)


def x_card(sitting: Sitting, command: Command) -> Answer:
    sitting.campaign.set_setting(_PAUSED, time.time())
    way_on = 'Nobody has to say why. When the table is ready, the MC says "resume play".'
    return Answer([Said("X card. Play is paused.", "total"), Said(way_on, "short")], steer="stop")


def resume(sitting: Sitting, command: Command) -> Answer:
    paused = is_paused(sitting.campaign)
    lift(sitting.campaign)
    return Answer.of("Play goes on." if paused else "Play is not paused.")


def boundaries(sitting: Sitting, command: Command) -> Answer:
    kinds = [kind for kind in ("line", "veil") if command.what in (None, kind)]
    held = {kind: [each.text for each in sitting.game.boundaries if each.kind == kind] for kind in kinds}
    if not any(held.values()):
        none = " or ".join(f"{kind}s" for kind in kinds)
        return Answer.of(f'There are no {none} yet. Say "add a {kinds[0]}", and what it is.')
    return Answer.of(*(f"{kind.title()}s: {'; '.join(texts) or 'none'}." for kind, texts in held.items()))
