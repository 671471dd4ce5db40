"""One evening's play: whatever is said, typed or sent from a phone is printed and read aloud."""

import threading
from collections.abc import Callable, Iterable
from typing import Self

from assistant.audio.handsfree.announcer import Announcer
from assistant.audio.handsfree.listening import Listening
from assistant.audio.handsfree.mic_state import MicState
from assistant.audio.listening.shared import SharedRecogniser
from assistant.errors import AssistantError
from assistant.reply import Reply
from assistant.table import Table

_POLL = 0.5  # Windows lets no signal interrupt a wait without a time-out


class Session:
    """`show` prints a reply, `tell` a line for the user, and `warn` a fault."""

    def __init__(
        self,
        table: Table,
        show: Callable[[Reply], None],
        tell: Callable[[str], None],
        warn: Callable[[str], None],
    ) -> None:
        self.mic = MicState()
        self.has_listened = False
        self._table, self._show, self._tell, self._print_warning = table, show, tell, warn
        self._over = threading.Event()
        self._built = threading.Event()
        self._quitting = False
        self._last: Reply | None = None
        self._announcer = Announcer(table, self.warn)
        self.mic.voice_busy = lambda: self._announcer.busy
        self._built.set()
        self.recogniser = SharedRecogniser(table.config.listen, self.warn)
        self.listening = Listening(table, self.recogniser, self.mic, self.warn)
        if voice := self._announcer.voice:
            voice.speaker.on_played = self.listening.microphone.voice_played
            voice.speaker.on_tone = self.listening.microphone.tone_started
            voice.speaker.on_rest = self.listening.microphone.voice_rested
            self.listening.microphone.on_sound = voice.speaker.rouse
        self._unsubscribe = table.subscribe(self._answered)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._unsubscribe()
        self.listening.close()
        self.recogniser.close()
        if self._announcer.voice:
            self._announcer.voice.close()

    def run(self, lines: Iterable[str], terminal: bool, serving: bool) -> None:
        """Play until told to quit. The end of the lines ends it too at a terminal, or in a mere chat."""
        hearing = (self._ready, self._heard, lambda: self._announcer.busy)
        threading.Thread(target=self.listening.run, args=hearing, name="listening", daemon=True).start()
        threading.Thread(target=self._type, args=(lines, terminal, serving), daemon=True).start()
        while not self._over.wait(_POLL):
            pass

    def end(self) -> None:
        self._over.set()

    def _type(self, lines: Iterable[str], terminal: bool, serving: bool) -> None:
        try:
            if not self.listening.microphone.wait_until_tried():
                self._greet()
            for line in lines:
                if self._quitting:
                    break
                self._typed(line)
        except (AssistantError, OSError) as error:
            self.warn(f"Typing has stopped: {error}")
        else:
            if terminal and not self._quitting:  # whose prompt takes Ctrl-C as a key, so that no signal comes
                self.end()
        finally:
            self.listening.settled.wait()
            if not (self.has_listened or serving):
                self._end_after_speaking()

    def _typed(self, line: str) -> None:
        if line.strip():
            self._table.say(line)
            return
        self._announcer.stop()  # Enter, or a foot pedal that sends it
        if self._table.config.listen.mode == "key" and self.listening.listener:
            self.listening.listener.press_key()
            self._announcer.sound("listening")

    def _ready(self) -> None:
        if self._announcer.voice:
            self._announcer.voice.wait_until_started()
        self.listening.microphone.read(0)  # whatever is said from here on is kept
        self.has_listened = True
        listen = self._table.config.listen
        how = {
            "open": 'Say a command, or "{}, help".',
            "wake": 'Start each command with "{}".',
            "key": "Press Enter, then say a command.",
        }[listen.mode].format(listen.wake_word.capitalize())
        self._tell(f"Listening on the {self.listening.microphone.name} microphone. {how} Ctrl-C stops.")
        self._announcer.sound("listening")
        self._greet()

    def _greet(self) -> None:
        if greeting := self._table.greeting():
            self._tell(greeting.text)
            self._announcer.say(greeting.spoken)

    def _heard(self, reply: Reply) -> None:
        self.mic.last_heard, self.mic.why = reply.heard, reply.why
        if reply is not self._last:  # the table has already sent us those that it gave
            self._answered(reply, None)

    def _answered(self, reply: Reply, seat: str | None) -> None:
        if threading.current_thread().name == "listening":
            self._last = reply
        self._announcer.announce(reply, seat)
        try:
            self._show(reply)
        except BrokenPipeError:
            self.end()
        if reply.steer == "quit":
            self._quitting = True
            threading.Thread(target=self._end_after_speaking, daemon=True).start()

    def _end_after_speaking(self) -> None:
        if self._announcer.voice:
            self._announcer.voice.wait_until_quiet()
        self.end()

    def warn(self, warning: str) -> None:
        """Print it, and say it aloud."""
        self._print_warning(warning)
        self._built.wait()
        self._announcer.say(warning)
