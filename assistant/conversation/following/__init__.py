"""Turns in, commands out: a roll is followed from its call to its number, however many turns lie between.

It knows no game. docs/guide/talking.md gives the rules that it follows.
"""

from assistant.conversation.following.partners import MC
from assistant.conversation.following.routing import follow
from assistant.conversation.following.talk import Talk
from assistant.conversation.following.turns import Followed, Turn
from assistant.conversation.following.waiting import WaitingRoll

__all__ = ["MC", "Followed", "Talk", "Turn", "WaitingRoll", "follow"]
