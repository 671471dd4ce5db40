"""Every template of grammars/ has examples, and each example is read by its own template and acted on."""

import pytest

from assistant.conversation.answering import LOOKS
from assistant.library import load_library
from assistant.pack.switches import Rules
from assistant.rules.actions import RULES
from scripts.phrase_card import PAGE, card

LIBRARY = load_library("coterie", Rules())
GRAMMAR = LIBRARY.grammar
EXAMPLES = [(template, example) for template in GRAMMAR.templates for example in template.examples]


def test_every_template_has_an_example_and_states_its_class():
    """Those that need a book's powers or playbooks are tried with one, in the tests of books."""
    bare = [
        t for t in GRAMMAR.templates if not ((t.examples or "needs" in t.metadata) and "class" in t.metadata)
    ]
    assert [template.sentences for template in bare] == []


def test_every_handler_can_be_reached():
    assert {*RULES, *LOOKS} <= {template.intent for template in GRAMMAR.templates}


def test_the_phrase_card_is_current():
    assert PAGE.read_text(encoding="utf-8") == card(), "run: python scripts/phrase_card.py"


def test_every_predator_type_can_be_said():
    assert {term.value for term in GRAMMAR.lists["predator"].terms} == {
        *LIBRARY.pack.values(LIBRARY.pack.tags["predator"]),
        "none",
    }


@pytest.mark.parametrize(("template", "example"), EXAMPLES, ids=[example for _, example in EXAMPLES])
def test_example(seat, template, example):
    mc = seat(())
    mc("use the sample coterie", *template.metadata.get("given", ()))
    reading = mc.table.phrasebook().read(example, typed=template.reach == "typed", counting={template.reach})
    assert reading.intent
    assert vars(reading.intent.template) == vars(template)  # The pack may have been loaded again since.
    assert not reading.rivals
    reply = mc.table.say(example)
    assert reply.status in (("refused",) if template.metadata.get("refused") else ("done", "asking")), (
        reply.text
    )
    assert reply.text
    assert not set(reply.spoken) & set('0123456789+=%<>"/()')
