# Steering the voice.
intents:
  stop:
    data:
      - sentences: ["(stop [it|that|talking|reading]|[be] quiet|hush|shush|shut up|silence|[that's] enough)"]
        metadata: {class: addressed, topic: voice, to: cut it short, examples: [stop]}
  repeat:
    data:
      - sentences: ["(repeat [that|it]|say (that|it) again|say again|come again|what did you say|one more time)"]
        metadata: {class: addressed, topic: voice, to: hear it again, given: [Marta hunts], examples: [repeat]}
  faster:
    data:
      - sentences: ["([<speak>] (faster|quicker|more quickly)|speed up)"]
        metadata: {class: addressed, topic: voice, to: speed it up, examples: [faster]}
  slower:
    data:
      - sentences: ["([<speak>] (slower|more slowly)|slow down)"]
        metadata: {class: addressed, topic: voice, to: slow it down, examples: [slower]}
  louder:
    data:
      - sentences: ["([<speak>] louder|speak up|volume up|turn (it|the volume) up)"]
        metadata: {class: addressed, topic: voice, to: turn it up, examples: [louder]}
  quieter:
    data:
      - sentences: ["([<speak>] (quieter|softer|more (quietly|softly))|volume down|turn (it|the volume) down)"]
        metadata: {class: addressed, topic: voice, to: turn it down, examples: [quieter]}
  brevity:
    data:
      - sentences: ["(be [more] (brief|briefer|concise|terse)|brief mode|keep it (short|brief)|say less|short answers)"]
        slots: {say: short}
        metadata: {class: addressed, topic: voice, to: hear less, examples: [be brief]}
      - sentences: ["(be (verbose|thorough|detailed|wordy)|(say|tell me) (everything|more)|full (wording|detail[s])|(stop being|don't be) brief)"]
        slots: {say: everything}
        metadata: {class: addressed, topic: voice, to: hear it all, examples: [tell me everything]}
      - sentences: ["(just|only) [say|give me] [the] totals", "totals only"]
        slots: {say: totals}
        metadata: {class: addressed, topic: voice, to: drop the lists too, examples: [just the totals]}
  voice_off:
    data:
      - sentences: ["([turn] [the|your] (voice|speech) off|(turn off|mute) (the|your) (voice|speech)|text only)"]
        metadata: {class: addressed, topic: voice, to: leave it to a screen reader, examples: [voice off]}
  voice_on:
    data:
      - sentences: ["([turn] [the|your] (voice|speech) [back] on|(turn on|unmute) (the|your) (voice|speech))"]
        metadata: {class: addressed, topic: voice, to: bring it back, examples: [voice on]}
  sleep:
    data:
      - sentences: ["(go to sleep|sleep|stop listening|take a break)"]
        metadata: {class: addressed, topic: voice, to: pause listening, examples: [go to sleep]}
  wake:
    data:
      - sentences: ["(wake up|start listening)"]
        metadata: {class: addressed, topic: voice, to: listen again, examples: [wake up]}
  quit:
    data:
      - sentences: ["(quit|exit|shut down) [the (program|app)]"]
        metadata: {class: addressed, topic: voice, to: leave, examples: [quit]}

expansion_rules:
  speak: "(speak|talk|read|go) [a (bit|little)]"
