# What Whisper is told to expect, by the classes of sentence that count at the moment.
# Lists of words, not example commands: with examples it tends to hear the example. Each word
# costs about a millisecond an utterance, so only the rare ones are here.
priming:
  always: >-
    <wake>. Names: {character}.
    Moves: feeds, stays chill, slips away, dirties their claws, discerns vibes, catches the scent,
    repositions, hunts, protects the coterie, influences, helps, hinders, rouses, rolls.
    Resonances: {resonance}.
  answer: "Pick one, two, three, four, five, six."
