"""A seat follows its character, whatever the name, and never passes to another."""

from dataclasses import replace

from assistant.campaign import Campaign
from assistant.rules.game import Game
from assistant.web.access import Access


def followed(access: Access, campaign: Campaign) -> Access:
    """With each seat under its character's name of today. One whose character has gone waits for an undo."""
    game, seats, sheets, formerly = campaign.game, {}, {}, dict(access.formerly)
    for device, name in access.seats.items():
        if device not in access.sheets:  # The first release kept the name alone.
            if sheet := game.find(name):
                seats[device], sheets[device] = name, [sheet.id, campaign.revision]
            continue
        number, since = access.sheets[device]
        earlier = formerly.get(device, [])
        sheet = next((each for each in game.characters if each.id == number), None)
        if sheet is None or sheet.name == name:
            seats[device], sheets[device] = name, [number, since]
        # An undo frees an id for someone else, so the journal must show how the name came to change.
        # A restore takes that part of the journal away, and brings back an earlier name.
        elif sheet.name in earlier or _now_called(name, campaign, since).casefold() == sheet.name.casefold():
            seats[device], sheets[device] = sheet.name, [number, campaign.revision]
            formerly[device] = sorted({*earlier, name})
    return replace(access, seats=seats, sheets=sheets, formerly=formerly)


def _now_called(name: str, campaign: Campaign, since: int) -> str:
    for write in campaign.feed(since):
        pairs = write.entry.data.get("renamed", ())
        name = dict(pair[::-1] if write.kind == "undo" else pair for pair in pairs).get(name, name)
    return name


def taken(access: Access, game: Game) -> dict[str, str]:
    """The name of each device's character, for those who are in the game."""
    here = {(sheet.name, sheet.id) for sheet in game.characters}
    return {
        device: name
        for device, name in access.seats.items()
        if device in access.sheets and (name, access.sheets[device][0]) in here
    }
