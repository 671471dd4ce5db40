"""Lists: whole on the screen, and by their labels for the voice."""

from collections.abc import Iterator

from assistant.english import capital, listing, sentence
from assistant.pack import Pack
from assistant.rules import holds
from assistant.rules.events import Held, Said, Waiting, Weight
from assistant.rules.lists import chooser
from assistant.rules.scope import ANYONE, Scope
from assistant.wording.lines import count


def list_lines(event: Waiting, in_full: bool = False) -> Iterator[Said]:
    waiting, who, picks = event.waiting, capital(chooser(event.waiting)), count(event.waiting.pick)
    of, brief = (
        f"of {count(sum(option.number is not None for option in event.options))}",
        f"{who}, pick {picks}.",
    )
    again = bool(waiting.picked) and not in_full
    if again:
        yield Said(f"{who}, choose {picks} more.", "total", f"{who}, {picks} more.")
    elif waiting.up_to and waiting.pick < len(event.options):
        yield Said(f'{who}, choose up to {picks} {of}, or say "skip".', "total", f"{who}, up to {picks}.")
    elif waiting.up_to:
        yield Said(f'{who}, pick each that is true, or say "skip".', "total", f"{who}, which are true?")
    elif waiting.name == "complications":
        yield Said(f"{who}, {picks} complication{'s' * (waiting.pick > 1)} {of}.", "total", brief)
    else:
        yield Said(f"{who}, choose {picks} {of}.", "total", brief)
    weight: Weight = "aside" if again else "total" if in_full else "short"
    for number, label, text in event.options:
        if number is None:
            yield Said(f'Or say "{label}" to {text}.', weight, None if in_full else f"Or {label}.")
        else:
            yield Said(f"{number}. {sentence(text)}", weight, None if in_full else f"{number}. {label}.")


def question_lines(pack: Pack, move: str, weight: Weight = "total") -> Iterator[Said]:
    questions, scope = pack.move(move).questions, Scope(pack, ANYONE)
    kind = "questions" if all(question.text.endswith("?") for question in questions) else "uses for Hold"
    yield Said(f"{pack.title(move)} has {count(len(questions))} {kind}.", weight)
    for number, question in enumerate(questions, 1):
        yield Said(f"{number}. {sentence(scope.fill(question.text))}", weight)


def hold_lines(pack: Pack, held: Held) -> Iterator[Said]:
    """What new Hold buys. Its questions are too many to say unasked."""
    terms, bought = holds.terms(pack, held.hold), holds.bought(pack, held.hold)
    if terms.repeats:
        yield Said(f'To use the Hold, say "{held.character} spends Hold".', "hint", hint="repeat")
    if terms.any_question:
        yield Said(f"Any question at all costs {terms.any_question} Hold.", "colour")
    if len(bought) == 1:
        yield from question_lines(pack, bought[0], "colour")
    elif bought:
        yield Said(f"It buys questions of {listing(map(pack.title, bought), 'or')}.", "colour")
    if bought and not terms.free:
        yield Said("", "hint", 'Say "read them out".', hint="questions")
