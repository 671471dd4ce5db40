import pytest

from assistant.english import pronouns as forms
from assistant.pack.formulas import fill
from assistant.rules.events import Said
from assistant.wording.lines import aloud, spoken


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("Marta takes +1 forward, -2 ongoing.", "Marta takes plus one forward, minus two ongoing."),
        ("On 7-9: 41.7%.", "On seven to nine: forty one point seven percent."),
        ("2. She heals.", "Two, She heals."),
        ('Say "undo", Jean-Luc O’Hara & Renée.', "Say undo, Jean-Luc O'Hara and Renée."),
        ("<break/> [[rate 900]]", "break rate nine hundred"),
    ],
)
def test_the_voice_gets_words_alone(line, said):
    assert aloud(line) == said


def test_the_voice_says_as_much_as_it_is_asked_to_and_never_an_aside():
    lines = [
        Said("Nine, a hit.", "total", "Nine."),
        Said("Dice.", "aside"),
        Said("Hold."),
        Said("Nice.", "colour"),
    ]
    said = [spoken(lines, say) for say in ("totals", "short", "everything")]
    assert said == ["Nine.", "Nine. Hold.", "Nine, a hit. Hold. Nice."]


@pytest.mark.parametrize(
    ("pronouns", "told"),
    [
        ("She/Her", "she is off; her foe sees her"),
        ("he", "he is off; his foe sees him"),
        ("xe", "they are off; their foe sees them"),
    ],
)
def test_wordings_follow_the_sheets_pronouns(pronouns, told):
    assert fill("{they} {is} off; {their} foe sees {them}", forms(pronouns).get) == told
