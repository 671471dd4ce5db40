"""Every template of grammars/ has examples, and each example is read by its own template and acted on."""

import pytest

from assistant.play.library import load_library
from assistant.play.moment import HANDLERS
from assistant.rules.sheet import PREDATORS
from assistant.rules.switches import Rules
from scripts.phrase_card import PAGE, card

GRAMMAR = load_library(Rules()).grammar
EXAMPLES = [(template, example) for template in GRAMMAR.templates for example in template.examples]


def test_every_template_has_an_example_and_states_its_class():
    assert [t.sentences for t in GRAMMAR.templates if not (t.examples and "class" in t.metadata)] == []


def test_every_handler_can_be_reached():
    assert set(HANDLERS) <= {template.intent for template in GRAMMAR.templates}


def test_the_phrase_card_is_current():
    assert PAGE.read_text(encoding="utf-8") == card(), "run: python scripts/phrase_card.py"


def test_every_predator_type_can_be_said():
    assert {term.value for term in GRAMMAR.lists["predator"].terms} == {*PREDATORS, "none"}


@pytest.mark.parametrize(("template", "example"), EXAMPLES, ids=[example for _, example in EXAMPLES])
def test_example(seat, template, example):
    mc = seat(())
    mc("use the sample coterie", *template.metadata.get("given", ()))
    reading = mc.table.phrasebook().read(example, typed=template.reach == "typed", counting={template.reach})
    assert reading.intent and reading.intent.template is template
    assert not reading.rivals
    reply = mc.table.say(example)
    assert reply.status in (("refused",) if template.metadata.get("refused") else ("done", "asking")), (
        reply.text
    )
    assert reply.text
    assert not set(reply.spoken) & set('0123456789+=%<>"/()')
