"""What is said about people's voices: learning them, mending who was heard, and forgetting them."""

from assistant.conversation import replies
from assistant.conversation.sitting import Sitting
from assistant.reply import Reply
from assistant.rules.command import Command, Refusal
from assistant.speakers.voices import MC, Voices

INTENTS = ("learn_voices", "learn_voice", "known_voices", "that_was", "forget_voice")


def answer(sitting: Sitting, command: Command, heard: str) -> Reply:
    assert sitting.voices
    text = (_from_a_phone if sitting.seat else _from_the_table)(sitting, sitting.voices, command)
    return replies.plain("done", heard, text, sitting.seat, command).reply


def _from_the_table(sitting: Sitting, voices: Voices, command: Command) -> str:
    match command.intent:
        case "learn_voices":
            return voices.begin_round()
        case "known_voices":
            return voices.finish()
        case "learn_voice":
            return voices.begin(_whose(sitting, voices, command))
        case "forget_voice":
            return voices.forget(_whose(sitting, voices, command))
    # A tap names its turn. A sentence means the last one, not counting itself.
    earlier = [turn.id for turn in voices.turns if turn is not voices.speaking]
    if not earlier:
        raise Refusal("I have heard nobody's voice yet.")
    return voices.mend(command.count or earlier[-1], _whose(sitting, voices, command))


def _from_a_phone(sitting: Sitting, voices: Voices, command: Command) -> str:
    """A player may have their own voice learnt, and forgotten."""
    assert sitting.seat
    if command.intent not in ("learn_voice", "forget_voice") or command.chooser == "mc":
        raise Refusal("Only the MC can do that.")
    if command.character not in (None, sitting.seat):
        raise Refusal(f"You can act only for {sitting.seat}.")
    return (voices.allow_phone if command.intent == "learn_voice" else voices.forget)(sitting.seat)


def _whose(sitting: Sitting, voices: Voices, command: Command) -> str:
    """Whoever is named, or else whoever says "my"."""
    if named := MC if command.chooser == "mc" else command.character:
        if named not in voices.everyone():
            raise Refusal("I learn only the voices of the MC and the players.")
        return named
    if not (sitting.aloud and voices.speaking):
        return MC
    if speaker := voices.speaking.speaker:
        return speaker
    raise Refusal('I could not tell who said that. Say it again with your character\'s name, or "the MC".')
