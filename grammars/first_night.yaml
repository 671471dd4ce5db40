# Setting up a new table. Choosing a game and sharing the page always need the wake word.
intents:
  first_night:
    data:
      - sentences: ["(set us up|set up (the|our) table|get us started|help us (get started|set up)|[start] [the|our] first night)"]
        metadata: {class: addressed, topic: game, to: be led through a first night, examples: [set us up]}
      - sentences: ["([the] next step|skip (this|that|the) step)"]
        slots: {shift: 1}
        metadata: {class: addressed, given: [set us up], examples: [next step]}
      - sentences: ["([the] previous step|[go] back a step)"]
        slots: {shift: -1}
        metadata: {class: addressed, given: [set us up, next step], examples: [previous step]}
  choose_game:
    data:
      - sentences: ["([let's|we|we'll] play|we're playing|we are playing|(change|switch) [the] game to) {text:name}"]
        metadata: {class: typed, topic: game, to: choose a new campaign's game, refused: true, examples: [play Dungeon World]}
  invite:
    data:
      - sentences: ["(invite [the|our] (phones|players)|let [the] phones join|share the page)"]
        metadata: {class: typed, topic: game, to: let phones join, refused: true, examples: [invite the phones]}
  open_page:
    data:
      - sentences: ["(open|show) [me] (the|my) [table] page"]
        metadata: {class: addressed, topic: game, to: open your page, refused: true, examples: [open the page]}
