"""Which of a turn's words stand alone, and which depend on the talk so far."""

from assistant.conversation.following.calls import Calls
from assistant.conversation.following.partners import MC
from assistant.conversation.following.results import Results
from assistant.conversation.following.talk import ROLLS, Talk
from assistant.conversation.following.turns import ECHO, SURE, Followed, Turn, without
from assistant.conversation.following.waiting import what
from assistant.understanding import Cue, Intent, Situation

_RESULTS = ("total", "fix")


def follow(talk: Talk, turn: Turn, situation: Situation) -> Followed:
    talk.catch_up(situation, turn.now)
    followed = _followed(talk, turn, situation)
    talk.partners.spoke(turn.speaker, turn.heard, turn.now)
    if turn.speaker == MC:
        hailed = {name for cue in turn.reading.cues if cue.role == "who" for name in cue.names}
        talk.partners.hailed(hailed.intersection(situation.everyone))
    return followed


def _followed(talk: Talk, turn: Turn, situation: Situation) -> Followed:
    reading, done = turn.reading, Followed()
    calls, results = Calls(talk, turn, situation, done), Results(talk, turn, situation, done)
    # Waiting costs nothing, but we throw no dice on words that the patterns doubt.
    if reading.unsure and reading.intent and "character" in reading.intent.slots and not situation.real_dice:
        return done
    intents = [] if reading.unsure else list(filter(None, (reading.intent, *reading.more)))
    is_a_roll = bool(intents) and intents[0].name in ROLLS
    if intents and calls.corrected(intents[0]):
        return done
    if not all(_depends_on_the_talk(turn, each) for each in intents):
        done.probable = not turn.called and any(_is_only_probable(talk, turn, each) for each in intents)
        if not (done.probable and is_a_roll):
            return done
    steps = {
        **dict.fromkeys(("call", "will", "ask", "maybe", "made"), calls.spoken_of),
        **dict.fromkeys(("yes", "no", "roll"), calls.answered),
        **dict.fromkeys(("counts", "recalls"), results.aside),
        **dict.fromkeys(_RESULTS, results.given),
        **{"with": calls.amended, "drop": calls.withdrawn, "other": results.other_roll},
    }
    for cue in _cues(turn, intents, situation.real_dice):
        if cue.role in steps and (
            not cue.names or set(cue.names) & set(situation.everyone)
        ):  # foes never roll
            steps[cue.role](cue)
    # A plain form that names nobody is left to the listening policy, which may have it asked about.
    plain = is_a_roll and intents[0].template.sentences and "character" not in intents[0].slots
    if is_a_roll and not (turn.called or done.probable or plain):
        done.spent = done.spent or "no firm call"
    return done


def _depends_on_the_talk(turn: Turn, intent: Intent) -> bool:
    """A call that names nobody does, and so do a player's own call and a number."""
    if intent.name in ROLLS:
        name = intent.slots.get("character")
        return name is None or (name == turn.player and intent.template.reach == "open" and not turn.called)
    has_result = any(cue.role in _RESULTS for cue in turn.reading.cues)
    return has_result and intent.name in ("amend", "choose", "answer", "correct", "owed")


def _is_only_probable(talk: Talk, turn: Turn, intent: Intent) -> bool:
    """A player's word counts for their own sheet alone. A change that names nobody may be an echo."""
    name = intent.slots.get("character")
    if intent.name == "set_score":  # "My Wits is plus one" is said of every roll.
        return bool(talk.since(turn.now - ECHO) or any(talk.rolls))
    if intent.template.reach != "open" or not turn.speaker:
        return False
    if turn.player and name != turn.player:
        return True
    if not name or "track" not in intent.slots or name in turn.reading.named:
        return False
    whole = turn.reading.score == 1  # the line holds nothing else
    plainly = whole or any(cue.role == "change" and cue.score >= SURE for cue in turn.reading.cues)
    return not plainly or (name in talk.changed and turn.now <= talk.changed[name] + ECHO)


def _cues(turn: Turn, intents: list[Intent], real_dice: bool) -> list[Cue]:
    """The model's, with what the patterns know of the same call: its roller, target and additions."""
    cues = [
        cue._replace(role="maybe")
        if cue.role == "call" and cue.names and cue.slots and not real_dice
        else cue
        for cue in turn.reading.cues
    ]
    for intent in (each for each in intents if each.name in ROLLS):
        slots, name = without(intent.slots, "character", "total", "dice"), intent.slots.get("character")
        same = [at for at, cue in enumerate(cues) if cue.rolls and what(cue.slots) == what(slots)][:1]
        cue = (cues.pop(*same) if same else Cue("maybe"))._replace(slots=slots)
        result = without(intent.slots, "character", *slots)
        if name or turn.called:
            own = "will" if name and name == turn.player else "call"
            role = "made" if result and not real_dice else cue.role if cue.role in ("ask", "made") else own
            cue = cue._replace(role=role, names=(name,) if name else (), score=1.0)
        elif cue.role == "call" or (cue.role == "ask" and turn.speaker == MC):
            # The patterns are a second witness, and halve the model's doubt.
            cue = cue._replace(role="call", score=(1 + cue.score) / 2)
        cues.insert(sum(same), cue)
        if result:
            cues = [*(each for each in cues if each.role not in _RESULTS), Cue("total", result)]
    return cues
