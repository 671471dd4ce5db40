# Who is speaking.
intents:
  learn_voices:
    data:
      - sentences: ["learn (our|everyone's|everybody's|the|all our) voices"]
        metadata: {class: addressed, topic: voice, to: have it learn who speaks, refused: true, examples: [learn our voices]}
  learn_voice:
    data:
      - sentences: ["learn <whose_voice>"]
        metadata: {class: addressed, topic: voice, to: add one voice, refused: true, examples: [learn Nyx's voice]}
      # Aloud this is everyday talk, and may run on: audio/overhearing/speakers.py says when it counts.
      - sentences: ["this is <a_speaker> [speaking|talking]"]
        metadata: {class: typed, refused: true, examples: [this is Nyx, this is the MC]}
  known_voices:
    data:
      - sentences: ["(whose|which|what) voices do you know", "stop learning [our] voices"]
        metadata: {class: addressed, topic: voice, to: hear whom it knows, examples: [whose voices do you know]}
  that_was:
    data:
      - sentences: ["[no] that was <a_speaker> (speaking|talking)"]
        metadata: {class: addressed, topic: voice, to: mend who was heard, refused: true, examples: [that was Marta speaking]}
  forget_voice:
    data:
      - sentences: ["(forget|delete) <whose_voice>"]
        metadata: {class: addressed, topic: voice, to: delete a voiceprint, refused: true, examples: [forget my voice]}

lists:
  the_mcs: {values: [{in: "[the|your] (MC|M C|MCE|emcee|GM|G M|DM|storyteller|game master)", out: mc}]}

expansion_rules:
  a_speaker: "({character}|{the_mcs:chooser})"
  whose_voice: "(my|<a_speaker>['s]) voice"
