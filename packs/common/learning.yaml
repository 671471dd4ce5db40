intents:
  learn:
    data:
      - sentences:
          - "{character} ((learn|unlock)[s] [the (move|power|spell)]|(take|gain|get)[s] the (move|power|spell)) {feature:move}"
          - "(teach|give) {character} [the (move|power|spell)] {feature:move}"
        metadata: {class: open, needs: book}
      - sentences: ["{character} (forget[s]|unlearn[s]|lose[s] the (move|power|spell)) {feature:move}"]
        slots: {unlearn: true}
        metadata: {class: addressed, needs: book}
