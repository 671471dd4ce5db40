intents:
  advance:
    data:
      - sentences: ["{character} (advance[s]|(take|gain|learn)[s] advanced) [the move] <any_move>", "advance {move} for {character}", "advance <whose> {move}"]
        metadata: {class: open, topic: sheets, to: advance a move, examples: [Marta advances Feed]}
      - sentences: ["{character} (lose[s] advanced|unadvance[s]|no longer has advanced) {move}"]
        slots: {unlearn: true}
        metadata: {class: open, examples: [Marta loses advanced Feed]}
