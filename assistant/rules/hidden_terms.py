"""What secrets add to an open roll."""

from collections import Counter
from random import Random

from assistant.rules.dice import Cup
from assistant.rules.game import Roll, Term
from assistant.rules.plan import plan
from assistant.rules.scope import Scope


def with_secrets(scope: Scope, shown: Roll, chance: Random) -> Roll:
    """A roll as the players made it, with a secret term for each way in which the true sheet differs."""
    true, amounts = plan(scope).roll, Counter[str]()
    for roll, sign in ((true, 1), (shown, -1)):
        for term in roll.terms:
            amounts[term.label] += sign * term.amount
    if true.edge != shown.edge:
        amounts[true.edge or f"no {shown.edge}"] += _kept(shown, Cup(2, true.edge), chance) - shown.dice.sum
    added = (Term(label=label, amount=amount, secret=True) for label, amount in amounts.items() if amount)
    return shown.but(terms=(*shown.terms, *added))


def _kept(shown: Roll, cup: Cup, chance: Random) -> int:
    """What the dice come to under another edge. A die that the players do not know of is thrown for them."""
    total = shown.dice.sum
    pairs = [(face, total - face) for face in range(1, 7) if 1 <= total - face <= 6]
    faces = shown.dice.faces or (chance.choice(pairs) if pairs else ())
    return cup.showing([*faces, chance.randint(1, 6)][: cup.size]).sum if faces else total
