"""One command that the user was asked to say, and what was made of it."""

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, replace

from assistant.audio.listening.recogniser import Recogniser, Samples
from assistant.audio.overhearing import Listener
from assistant.reply import Reply
from assistant.table import Table


@dataclass(frozen=True)
class Trial:
    name: str
    line: str  # which starts with the name
    typed: Reply  # what the line does when it is typed
    reply: Reply | None
    sound: Samples

    @property
    def name_heard(self) -> bool:
        return self.reply is not None and self.reply.slots.get("character") == self.name

    @property
    def right(self) -> bool:
        return self.reply is not None and (self.reply.intent, self.reply.slots) == (
            self.typed.intent,
            self.typed.slots,
        )

    @property
    def wrong(self) -> bool:
        """Whether it would have done something else."""
        return self.reply is not None and self.reply.status == "done" and not self.right

    def again(self, table: Table, recogniser: Recogniser) -> "Trial":
        """The same sound, heard by another recogniser."""
        with closing(Listener(table, recogniser)) as listener:
            return replace(self, reply=likeliest([*listener.feed(self.sound), *listener.flush()]))


def likeliest(replies: Iterable[Reply]) -> Reply | None:
    """The command that was heard, or else the longest thing that was said."""
    heard = (reply for reply in replies if reply.heard)
    return max(heard, key=lambda reply: (reply.status != "ignored", len(reply.heard)), default=None)
