# Answering a list, and spending Hold. `fitting` holds the numbers that an open list or question can take.
intents:
  choose:
    data:
      - sentences: ["[I|I'll|we|we'll|let's] <pick> <picks>", "<pick> <picks> for {character:owner}"]
        metadata:
          class: listed
          prime: true
          topic: lists
          to: pick by number
          given: ["Marta feeds, rolled ten"]
          examples: [pick two, pick one and three]
      - sentences: ["({character}|{the_mc}|{group:character}) ((pick|choose)[s]|take[s] (option|number)[s]) <picks>"]
        metadata:
          class: listed
          topic: lists
          to: say whose list
          given: ["Marta feeds, rolled seven"]
          examples: [Marta picks two, the MC picks three]
      - sentences: ["{fitting:numbers+} <more_fitting*>"]
        slots: {bare: true}
        metadata: {class: answer, given: ["Marta feeds, rolled ten"], examples: [two, one and three]}
      - sentences:
          - "<worded_pick> <more_picks*>"
          - "(option[s]|number[s]) <picks>"
          - "{fitting:numbers+} (and <worded_pick>|{harm_kind:kind} and {fitting:numbers+})"
          - "{fitting:numbers+} <more_fitting*> {harm_kind:kind}"
          - "[I'll|we'll|let's] (take|go with) <picks>"
        metadata:
          class: answer
          topic: lists
          to: answer just after it is read
          given: ["Marta feeds, rolled three"]
          examples: [they fight back, the second one]
      - sentences: ["confirm {option:options+}"]
        slots: {confirmed: true}
        metadata:
          class: listed
          topic: lists
          to: Embrace
          given: ["Marta feeds, rolled twelve"]
          examples: [confirm Embrace]
      - sentences: ["{number:numbers+} <more_numbers*>", "[<pick>] {big_number:numbers+}"]
        slots: {bare: true}
        metadata: {class: typed, refused: true, examples: ["17"]}
      - sentences: ["(I'll|we'll|let's) (have|do) <picks>"]
        metadata: {class: typed, given: ["Marta feeds, rolled ten"], examples: ["let's do two"]}
  choose_at_random:
    data:
      - sentences:
          - "(you (choose|pick|decide) [for (me|us)|for {character:owner}]|(pick|choose) [one] (at random|randomly|for me))"
          - "(surprise me|dealer's choice|[at] random)"
        metadata: {class: answer, topic: lists, to: leave it to chance, given: ["Marta feeds, rolled ten"], examples: [you choose]}
  something_else:
    data:
      - sentences: ["[<pick>] something (else|unlisted|unexpected) [for {character:owner}]", "[an] unlisted (one|complication)"]
        metadata: {class: answer, topic: lists, to: go off the list, given: ["Marta feeds, rolled three"], examples: [something else]}
      - sentences: ["({the_mc} (picks|chooses)|<pick>) something else [for {character:owner}]"]
        metadata: {class: listed, given: ["Marta feeds, rolled seven"], examples: [the MC picks something else]}
      - sentences: ["something else {text}"]
        metadata: {class: typed, given: ["Marta feeds, rolled three"], examples: ["something else: the sheriff saw it"]}
  skip:
    data:
      - sentences:
          - "skip [it|that|this|that one]"
          - "skip ([the|this|that] list|<whose_list>)"
          - "({character}|{the_mc}) skip[s]"
        metadata: {class: addressed, topic: lists, to: drop a list, given: ["Marta feeds, rolled ten"], examples: [skip, skip Marta's list]}
      - sentences: ["(skip|drop|clear|close) (all [[the] lists]|the lists|everything)"]
        slots: {all: true}
        metadata: {class: addressed, given: ["Marta feeds, rolled seven"], examples: [skip all]}
  read_list:
    data:
      - sentences:
          - "(read|repeat|say) [me|out] [the] [full|whole] (list|options|choices) [again|in full]"
          - "read (them|those|it) [all] out"
          - "(read|repeat) <whose_list> [again|in full]"
          - "(<what_is>|what were) (the|my) (list|options|choices) [again]"
          - "(repeat|read|say|what's|what is|what was) (option|number) {number:numbers+} [again]"
          - "repeat ({fitting:numbers+}|the {ordinal:numbers+} [one|option])"
        metadata:
          class: addressed
          topic: lists
          to: hear it in full
          given: ["Marta feeds, rolled ten"]
          examples: [read the list, repeat option two]
      - sentences: ["[show [the]] (list|options|choices)"]
        metadata: {class: typed, given: ["Marta feeds, rolled ten"], examples: [list]}
  ask:
    data:
      - sentences:
          - "{character} [spend[s] [a|one] hold (to|and)] ask[s] {question}"
          - "({character}|{group:character}) (ask[s]|spend[s] [a|one] hold on) [{move:source}] (question|number) <question_numbers>"
          - "({character}|{group:character}) spend[s] [a|one] hold (on|for|to) ({question}|<question_numbers>)"
          - "{character} ask[s] [{move:source}] <question_numbers>"
          - "{character} ask[s] the {ordinal:numbers+} (one|question) [(from|of) {move:source}]"
        metadata:
          class: open
          topic: lists
          to: spend Hold
          given: ["Marta discerns vibes, rolled ten"]
          examples: [Marta asks what they want most, Marta asks question two]
      - sentences: ["[ask] [{move:source}] question <question_numbers>", "ask (<question_numbers>|{held_question:question})"]
        metadata: {class: listed, given: ["Marta discerns vibes, rolled ten"], examples: [question two]}
      - sentences: ["{held_question:question}"]
        metadata: {class: answer, given: ["Marta discerns vibes, rolled ten"], examples: [what do they want most]}
  ask_anything:
    data:
      - sentences:
          - "{character} ask[s] (any|a free|an open|an unlisted|<their> own) question [at all] [(from|of|with) {move:source}]"
          - "{character} spend[s] two hold ((on|for|to ask) (any|a) question|to ask anything|to ask {text})"
          - "{character} ask[s] anything"
        metadata:
          class: open
          topic: lists
          to: spend 2 advanced Hold
          given: ["Ezekiel catches the scent, rolled twelve"]
          examples: [Ezekiel asks any question]
      - sentences: ["{character} spend[s] {several:amount} hold"]
        metadata: {class: open, given: [Marta holds three], examples: [Marta spends two hold]}
  ask_in_words:
    data:
      - sentences: ["{character} ask[s] {text}"]
        metadata: {class: typed, given: ["Marta discerns vibes, rolled ten"], refused: true, examples: [Marta asks where the money is]}
  spend_hold:
    data:
      - sentences: ["{character} (spend|use)[s] [a|one|<their>] hold"]
        metadata: {class: open, given: ["Siobhan charms, rolled twelve"], examples: [Siobhan spends her hold]}
  read_questions:
    data:
      - sentences:
          - "(read|repeat|list|what are) the questions [(of|for|from) {move:source}] [again]"
          - "(read|repeat|list|what are) the {move:source} questions"
          - "(repeat|read|what's|what is) question {number:numbers+}"
          - "what can {character} ask"
        metadata: {class: addressed, examples: [read the questions of Discern Vibes]}

lists:
  option: {}
  several: {range: {from: 2, to: 5}}
  fitting: {}
  question: {}
  held_question: {}
  the_mc: {values: [{in: "[the] (MC|M C|emcee|storyteller|GM)", out: {chooser: mc}}]}
  ordinal:
    values:
      - {in: first, out: 1}
      - {in: second, out: 2}
      - {in: third, out: 3}
      - {in: fourth, out: 4}
      - {in: fifth, out: 5}
      - {in: sixth, out: 6}
      - {in: seventh, out: 7}
      - {in: eighth, out: 8}
      - {in: ninth, out: 9}
      - {in: last, out: -1}

expansion_rules:
  pick: "(pick|choose|select)"
  worded_pick: "({option:options+}|[the] {ordinal:numbers+} [one[s]|option[s]])"
  numbered_pick: "[option[s]|number[s]] {number:numbers+} <more_bare*> [{harm_kind:kind}]"
  more_bare: "{number:numbers+}"
  # A number follows words only after "and", or "the second one" would be two picks.
  more_picks: "(and <numbered_pick>|[and] <worded_pick>)"
  picks: "(<numbered_pick>|<worded_pick>) <more_picks*>"
  more_fitting: "[and] {fitting:numbers+}"
  more_numbers: "[and] {number:numbers+}"
  question_numbers: "{number:numbers+} [and {number:numbers+}] [(from|of|on) {move:source}]"
  whose_list: "({character:owner}['s] (list|options)|{the_mc}['s] (list|options))"
