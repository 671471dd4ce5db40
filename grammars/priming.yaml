# What Whisper is told to expect, by the classes of sentence that count at the moment. A pack's `always`
# replaces this one. It imitates what it is told last, so lists come first and natural talk after. The talk
# names nobody, or it would hear that name everywhere. Each word costs time in every utterance.
priming:
  always: "<wake>. Players: {character}. Moves: {move}. Go ahead and make a roll for me. I need you to roll."
  answer: Pick a number. Four. Two. Six. One. Five. Three. Which number?
  # Not told, and so free of cost, but favoured in the search, as the names are. A pack's are added to these.
  favoured: >-
    <wake>, {move}, {move} roll, {move} rolls, {stat}, {stat} roll, {stat} rolls, roll, rolls, rolled, make a,
    roll a, make, for me, to you, both, you take, takes, heals, plus one forward, advantage, disadvantage, undo,
    new scene, status, correction, stop, add a character.
