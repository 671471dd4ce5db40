import pytest

from assistant.rules.sheet import Character
from assistant.speaking.lines import Aside, Colour, aloud, fill, spoken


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


def test_asides_are_never_spoken_and_colour_not_when_brief():
    lines = ["Nine.", Aside("Dice."), Colour("Nice.")]
    assert (spoken(lines), spoken(lines, brief=True)) == ("Nine. Nice.", "Nine.")


@pytest.mark.parametrize(
    ("pronouns", "told"),
    [
        ("She/Her", "she is off; her foe sees her"),
        ("he", "he is off; his foe sees him"),
        ("xe", "they are off; their foe sees them"),
    ],
)
def test_wordings_follow_the_sheets_pronouns(pronouns, told):
    assert fill("{they} {is} off; {their} foe sees {them}", Character(name="A", pronouns=pronouns)) == told
