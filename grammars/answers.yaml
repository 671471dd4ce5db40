# Answers to the assistant's own questions. The `asked_` lists are empty unless that question waits.
intents:
  answer:
    data:
      - sentences:
          - "[it's|I (mean|meant|said)|with|use] {answer} <extra*>"
          - "[it's|I (mean|meant|said)] {asked_name:named} [does] <extra*>"
          - "[she|he|they|by|with|to] {asked_way:approach} <extra*>"
          - "[plus] {asked_score:value}"
          - "[<their>|the] {asked_naming} {text:name}"
        metadata: {class: answer, given: [Marta influences], examples: [sanguine, by lying]}
      - sentences: ["(she's|he's|they're|I'm|<will_take>) {answer}"]
        metadata: {class: answer, given: [start session zero for Lucian], examples: [he's a Neonate]}
      - sentences: ["{asked_opening:question} {text:name}", "{asked_no}"]
        metadata: {class: answer, given: [start session zero for Lucian, Fledgling], examples: [never harm a child]}
      - sentences: ["[it's] {asked_spelling} {text:name}"]
        slots: {spelled: true}
        metadata: {class: answer, given: [add a character], examples: [spelled L U C I A N]}
      - sentences: ["{asked_done}"]
        slots: {finish: true}
        metadata: {class: answer, given: [set up Marta], examples: [done]}
  amend:
    data:
      - sentences: ["[{character:roller}|I|she|he|they] {asked_dice} (<faces>|{doubles:double}) <extra*>"]
        metadata:
          class: listed
          given: [we roll our own dice, Marta hunts]
          examples: [rolled four and five, Marta rolled nine]
      - sentences: ["a {fitting:dice+} [and a {fitting:dice+}] [and a {fitting:dice+}]"]
        metadata: {class: answer, given: [we roll our own dice, Marta hunts], examples: [a four and a five]}
  owed:
    data:
      - sentences:
          - "[(she|he|they) take[s]] {number:amount} [{harm_kind:kind}] {asked_harm}"
          - "{fitting:amount} {asked_kind:kind}"
        metadata:
          class: answer
          given: ["Marta dirties her claws, rolled three", pick one]
          examples: [two harm, one aggravated]
      - sentences: ["({asked_none}|no {asked_harm})"]
        slots: {amount: 0}
        metadata: {class: answer, given: ["Marta dirties her claws, rolled three", pick one], examples: [no harm]}
  confirm:
    data:
      - sentences: ["confirm [it|that]"]
        metadata: {class: addressed, given: [remove Nyx], examples: [confirm]}
      - sentences: ["confirm [the] (remove|removal|delete)"]
        slots: {what: remove_character}
        metadata: {class: listed, given: [remove Nyx], examples: [confirm removal]}
  # Tables say "yes" all night, so it never confirms. Typed, it is told what does.
  "yes":
    data:
      - sentences: ["(yes|yeah|yep|y|sure)"]
        metadata: {class: typed, refused: true, given: [remove Nyx], examples: ["yes"]}
  do_that:
    data:
      - sentences: ["[yes] (do (that|it)|go ahead [with that]|that one|run that)"]
        metadata: {class: addressed, topic: corrections, to: take a line that it was unsure of, refused: true, examples: [do that]}
  cancel:
    data:
      - sentences: ["(cancel [that|it]|{asked_never_mind})"]
        metadata: {class: addressed, topic: corrections, to: drop a question, given: [Marta influences], examples: [cancel]}
      - sentences: ["(forget (it|that)|never mind)"]
        metadata: {class: typed, given: [Marta influences], examples: [forget it]}

lists:
  answer: {}
  asked_name: {}
  asked_way: {}
  asked_score: {}
  asked_naming: {}
  asked_dice: {}
  asked_harm: {}
  asked_kind: {}
  asked_spelling: {}
  asked_done: {}
  asked_opening: {}
  asked_no: {}
  asked_none: {}
  asked_never_mind: {}
  finished: {values: [{in: "(done|[I'm|we're] (done|finished)|that's (all|it|enough)|finish [[the] set up]|skip the rest)", out: {}}]}

expansion_rules:
  will_take: "([I'll|she'll|he'll|they'll|we'll|let's] (take|go with|pick|choose|be))"
