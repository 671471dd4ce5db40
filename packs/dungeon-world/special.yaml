# How the commands of special.toml are said.
intents:
  make_camp:
    data:
      - sentences: ["<anyone> (make|pitch|set)[s] [up] camp"]
        metadata: {class: open, topic: game, to: eat and sleep, examples: [the party makes camp, Rook makes camp]}
      - sentences: ["[we|let's|everyone|everybody|you all] make[s] camp"]
        slots: {character: the party}
        metadata: {class: addressed, examples: [make camp]}
  recover:
    data:
      - sentences: ["<anyone> (recover[s]|rest[s] (for a day|in safety))"]
        metadata: {class: addressed, topic: game, to: rest in safety, examples: [the party recovers]}
  bolster:
    data:
      - sentences: ["{character} (bolster|prepare)[s] for {study:amount}"]
        metadata: {class: addressed, topic: sheets, to: gain preparation, examples: [Rook bolsters for a month]}
  level_up:
    data:
      - sentences: ["{character} (level[s] up|(gain[s]|go up|goes up) a level)"]
        metadata: {class: open, topic: sheets, to: level up, given: [Rook gains eight XP], examples: [Rook levels up]}
  end_session:
    data:
      - sentences: ["[[let's] (do|run)] [the] end [of] [the] session [move|questions]"]
        slots: {character: the party}
        metadata: {class: addressed, topic: game, to: end the session, examples: [end of session]}
  choose:
    data:
      - sentences: ["{yes_or_no:yeses+} {yes_or_no:yeses+} [and] {yes_or_no:yeses+}"]
        metadata: {class: answer, given: [end of session], examples: ["yes, no, yes"]}
  gain_debility:
    data:
      - sentences:
          - "{character} (take|gain|get|mark|suffer)[s] ([the|a] debility {debility}|[the|a] {debility} debility)"
          - "{character} (take|mark)[s] {debility}"
        metadata: {class: open, topic: sheets, to: mark a debility, examples: [Rook takes the debility shaky]}
      - sentences: ["{character} (is|am|becomes|gets) {debility}"]
        metadata: {class: addressed, examples: [Rook is weak]}
  lose_debility:
    data:
      - sentences:
          - "{character} (lose|clear|remove|heal|erase)[s] [the|<their>] (debility {debility}|{debility} [debility])"
          - "(clear|remove|heal) <whose> (debilities|{debility} [debility])"
          - "{character} (lose|clear|heal)[s] [all] <their> debilities"
        metadata: &weak {class: open, topic: sheets, to: clear it, given: [Rook is weak], examples: [Rook clears weak]}
      - sentences: ["{character} (is|am) no longer {debility}"]
        metadata: {<<: *weak, class: addressed, first: true, topic: null, examples: [Rook is no longer weak]}
  move_coin:
    data:
      - sentences: ["{character} (gain|get|earn|take|find)[s] {big_number:shift} <coin>", "give {character} {big_number:shift} <coin>", "{character} find[s] {number:shift} <coin>"]
        metadata: {class: open, first: true, topic: sheets, to: gain coin, examples: [Rook gains 250 coin]}
      - sentences: ["{character} ((spend|pay|lose)[s] {big_number:shift}|pay[s] {number:shift}) <coin>"]
        slots: {spend: true}
        metadata: {class: open, first: true, given: [Rook finds forty coins], examples: [Rook pays thirty coin]}
  lose:
    data:
      - sentences: ["{character} ((eat|consume|use|subtract)[s]|(mark|cross)[s|es] off) <amount> ration[s]"]
        slots: {track: rations, spend: true}
        metadata: {class: open, topic: sheets, to: eat, given: [Rook gains five rations], examples: [Rook eats a ration]}

lists:
  debility: {values: [weak, shaky, sick, stunned, confused, scarred]}
  study: {values: [{in: "(a week [or two]|two weeks)", out: 1}, {in: "(a month|months)", out: 3}]}
  yes_or_no: {values: [{in: "yes", out: true}, {in: "no", out: false}]}
  move: {values: [{in: "[a] perilous journey", out: perilous_journey}]}
  tag: {values: [{in: class, out: playbook}]}

expansion_rules:
  anyone: "({character}|{group:character})"
  coin: "(coin[s]|gold [coin[s]|piece[s]])"
