# Scenes, nights, clocks, and who rolls the dice.
intents:
  new_scene:
    data:
      - sentences: ["[[let's] (start|begin)] [a|the] (new|next) scene", "end [the|this|of] scene"]
        metadata: {class: addressed, topic: game, to: start a scene, examples: [new scene]}
  new_night:
    data:
      - sentences: ["[[let's] (start|begin)] [a|the] (new|next) night", "end [the|this|of [the]] night"]
        metadata: {class: addressed, topic: game, to: start a night, examples: [new night]}
  start_fight:
    data:
      - sentences: ["[let's] (start|begin) [a|the] (fight|combat)", "[everyone|everybody|let's] roll[s] [for] initiative"]
        metadata: {class: addressed, topic: fights, to: put everyone in order, examples: [start a fight]}
      - sentences: ["(everyone|everybody) roll[s] [for] initiative", "roll [for] initiative (everyone|everybody)"]
        metadata: {class: open, examples: ["roll for initiative, everyone"]}
  next_turn:
    data:
      - sentences: ["(next turn|end (of [the]|the|my) turn|<who_is> [up] next)"]
        metadata: {class: addressed, topic: fights, to: pass the turn on, given: [start a fight], examples: [next turn]}
      - sentences: ["next [up|player]"]
        metadata: {class: typed, given: [start a fight], examples: [next]}
  whose_turn:
    data:
      - sentences: ["whose (turn|go) [is it] [now]", "<who_is> up", "[<what_is>] the (initiative|turn) order", "what round is it"]
        metadata: {class: addressed, topic: fights, to: hear whose turn it is, given: [start a fight], examples: [whose turn is it]}
  end_fight:
    data:
      - sentences: ["(end|stop|finish) [the|this] (fight|combat)", "[the] (fight|combat) (is over|'s over|ends)"]
        metadata: {class: addressed, topic: fights, to: end it, given: [start a fight], examples: [end the fight]}
  dice_mode:
    data:
      - sentences: ["(we|we'll|we will|I|I'll) (roll|use) (our|my) own dice", "(we|we'll) roll the dice", "[use|we use] (real|physical|table) dice"]
        slots: {mode: table}
        metadata: {class: addressed, topic: game, to: use real dice, examples: [we roll our own dice]}
      - sentences: ["you roll the dice [for us|again]", "you roll for us", "[use] (automatic|auto|your) dice"]
        slots: {mode: auto}
        metadata: {class: addressed, topic: game, to: hand the dice back, examples: [you roll the dice]}
  start_clock:
    data:
      - sentences:
          - "<new_clock> [{number:segments} <segment>] clock [called|named|for] {text:clock}"
          - "<new_clock> clock [called|named|for] {text:clock} (with|of) {number:segments} <segment>"
          - "<new_clock> clock [with|of] {number:segments} <segment> (called|named|for|[and] (call|name) it) {text:clock}"
        metadata: {class: addressed, topic: game, to: start a clock, examples: [start a six segment clock called Alarm]}
      - sentences: ["<new_clock> {big_number:segments} <segment> clock [called|named|for] {text:clock}"]
        metadata: {class: typed, refused: true, examples: [start a 99 segment clock called Doom]}
  tick_clock:
    data:
      - sentences:
          - "(tick|advance) (<the_clock>|the clock) [up|forward] [[by] <ticks>]"
          - "<set> <the_clock> to {number:value}"
        metadata: &clock
          class: addressed
          topic: game
          to: tick it
          given: [start a six segment clock called Alarm]
          examples: [tick Alarm two, set Alarm to five]
      - sentences: ["(untick <the_clock>|(tick|turn|wind) <the_clock> (back|down)|tick (back|down) <the_clock>) [[by] <ticks>]"]
        slots: {back: true}
        metadata: {<<: *clock, to: turn it back, examples: [untick Alarm]}
      - sentences: ["[tick] <the_clock> minus {number:amount}"]
        slots: {back: true}
        metadata: {<<: *clock, class: typed, topic: null, examples: [tick Alarm -1]}
      - sentences: ["[tick] <the_clock> plus {number:amount}"]
        metadata: {<<: *clock, class: typed, topic: null, examples: [Alarm +1]}
      - sentences: ["(reset|empty|clear) <the_clock>"]
        slots: {value: 0}
        metadata: {<<: *clock, topic: null, examples: [reset Alarm]}
      - sentences: ["tick [the] {text:clock} [clock] [[by] <ticks>]"]
        metadata: {class: typed, given: [start a clock called the long night], examples: [tick night 2]}
  remove_clock:
    data:
      - sentences: ["(remove|delete|stop|end|drop) ([the] {clock} clock|[the] clock {clock})", "(remove|delete) {clock}"]
        metadata: {<<: *clock, to: remove it, examples: [remove the Alarm clock]}
  clocks:
    data:
      - sentences:
          - "[<what_is>|read|list|show|how are] [me] [the] clocks"
          - "(status of|<what_is>|how [full] is|how's|where is|check) <the_clock> [at]"
        metadata: {<<: *clock, to: hear the clocks, examples: [read the clocks, status of Alarm]}

lists:
  clock: {}
  times: {values: [{in: once, out: 1}, {in: twice, out: 2}]}

expansion_rules:
  new_clock: "((start|add|create|make|begin) [a|an] [new]|[a] new)"
  segment: "(segment[s]|step[s]|part[s]|tick[s])"
  the_clock: "[the] [clock] {clock} [clock]"
  ticks: "({number:amount} [times|<segment>]|{times:amount})"
