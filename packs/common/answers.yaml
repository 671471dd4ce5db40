intents:
  act_on_answers:
    data:
      - sentences: ["{character} act[s] on (the|<their>|those|that) (answer[s]|information)"]
        metadata:
          class: open
          topic: lists
          to: take up the bonus for acting on answers
          given: ["Marta catches the scent, rolled ten"]
          examples: [Marta acts on the answers]
