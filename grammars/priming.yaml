# What Whisper is told to expect, by the classes of sentence that count at the moment.
# Lists of words, not example commands: given examples, it tends to hear the example. Each word
# costs about a millisecond an utterance, so only the commonest are here.
priming:
  listed: "Answers: you choose, something else, skip, stop, repeat, correction."
  always: >-
    <wake>. Terms: undo, new scene, status, hungriest, hunger check, takes aggravated harm, heals,
    plus one forward, marks a stain, uses blush of life, advantage, rolled. Names: {character}.
    Moves: feeds, stays chill, slips away, dirties their claws, discerns vibes, catches the scent,
    repositions, hunts, protects the coterie, influences, intimidates, helps, hinders, rouses, rolls.
    Resonances: {resonance}.
  answer: Pick one, two, three, four, five, six.
