"""The campaign file: a journal of every command, with undo, backups, import and export."""

from assistant.campaign.entry import Entry, Write
from assistant.campaign.journal import Campaign
from assistant.campaign.turn import Turn

__all__ = ["Campaign", "Entry", "Turn", "Write"]
