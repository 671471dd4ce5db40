# Asking about the game. Nothing here changes it.
intents:
  status:
    data:
      - sentences:
          - "[<what_is> the|give me the] status (of|for|on) {character} [{secretly}]"
          - "[<what_is>|read|show [me]] <whose> (status|sheet) [{secretly}]"
          - "(how is|how's) {character} [doing]"
          - "<what_is> <whose> <measure> [at]"
          - "how (much|many) <measure> (does|do) {character} have"
          - "what <measure> (does|do) {character} have"
          - "how {feeling_word} is {character}"
        metadata: {class: addressed, prime: true, topic: questions, to: hear a sheet, examples: [status of Marta, what is Marta's hunger]}
      - sentences: ["[<what_is>] {group:character}['s] (sheet|scores|stats|{group_track:track})"]
        metadata: {class: addressed, topic: questions, to: hear the group's own sheet, examples: ["what are the coterie's scores"]}
      - sentences: ["[<what_is>|read] <whose> stats"]
        slots: {scores: true, row: stats}
        metadata: {class: addressed, examples: [what are Marta's stats]}
      - sentences: ["[<what_is>] <whose> bonuses", "what bonuses (does|do) {character} have"]
        slots: {bonuses: true}
        metadata: {class: addressed, examples: [what are Marta's bonuses]}
      - sentences: ["[<what_is>|read] <whose> (scores|{row})"]
        slots: {scores: true}
        metadata: {class: addressed, topic: questions, to: hear its scores, examples: [what are Marta's scores]}
      - sentences:
          - "(status|sheet|show) {character}"
          - "<whose> <measure>"
          - "how am {character} [doing]"
          - "[<what_is>] <whose> {tag:what}"
          - "what {tag:what} (does|do) {character} have"
        metadata: {class: typed, examples: [status marta, marta hunger]}
  compare:
    data:
      - sentences:
          - "<who_is> [the] {superlative}"
          - "who has [got] [the] {end} <measure>"
          - "<who_is> [the] {end} (at|in|on) <measure>"
          - "[<what_is>] (everyone|everybody|{group:party})['s] <measure>"
          - "who has {any_of}"
        metadata:
          class: addressed
          topic: questions
          to: compare
          examples: [who is hungriest, who has the highest wits, what is everyone's humanity]
      - sentences:
          - "status [(of|for) (everyone|everybody|{group:party}|the table)]"
          - "((how is|how's) (everyone|everybody|{group:party}) [doing]|who is (playing|in {group:party}))"
          - "(list|who are) [the] characters"
        metadata: {class: addressed, topic: questions, to: hear every sheet, examples: [status of everyone]}
      - sentences: ["[list|show] (characters|{group:party})", "<who_is> here"]
        metadata: {class: typed, examples: [characters]}
  why:
    data:
      - sentences:
          - "why [is it|was it|is|was] (that|this|the) (total|number|result|roll)"
          - "(explain|break down) (that|the|the last|{character:roller}['s]) (total|roll|result)"
          - "(what were the dice|how did you get that|show (your work|the math[s]|the arithmetic))"
          - "what did {character:roller} roll"
        metadata: {class: addressed, topic: questions, to: hear the arithmetic, given: [Marta hunts], examples: [why that total]}
      - sentences: ["why [that]", "[what was|<what_is>|show] [the|{character:roller}['s]] last roll"]
        metadata: {class: typed, given: [Marta hunts], examples: [why, last roll]}
  explain:
    data:
      - sentences:
          - "what does <any_move> do [<at_tier>]"
          - "(explain|describe|tell me about|<what_is>|read) [the move|the power] <any_move> [<at_tier>]"
          - "(what does ({feature:move}|{together:move}) do|(explain|describe|tell me about|<what_is>) ({feature:move}|{together:move})) [<at_tier>]"
          - "how does <any_move> work"
          - "what happens (<at_tier> (for|with|of|on) {move}|on [a|an] {move} {tier}|on [a|an] {tier} {move})"
          - "(what are|list) the moves"
        metadata: {class: addressed, topic: questions, to: hear a move, examples: [what does Feed do, what does Hunt do on a miss]}
      - sentences: ["help [me] [with|on|about] {move}", "[list|show] moves"]
        metadata: {class: typed, examples: [help with Feed, moves]}
  odds:
    data:
      - sentences:
          - "[<what_is>] <whose> (odds|chances) [on|for|to|of|at|with] [rolling|a] (<odds_on>) <extra*>"
          - "[<what_is>] [the] (odds|chances) (for|of|that|if) {character} [on|to|rolls|rolling] <odds_on> <extra*>"
          - "[<what_is>] [the] (odds|chances) (on|for|of) <odds_on> [for {character}] <extra*>"
        metadata: {class: addressed, topic: questions, to: get exact odds, examples: ["what are Marta's odds on Feed, choleric"]}
      - sentences: ["[<what_is>] <whose> (odds|chances) (on|for) a {check} check [{edge}]"]
        metadata: {class: addressed, examples: [what are Marta's odds on a hunger check]}
      - sentences:
          - "odds [{character}] <odds_on> <typed_extra*>"
          - "[<what_is>] [the] (odds|chances) [of] {character} ({doing:move}|{verb:move}) <typed_extra*>"
          - "[<what_is>] <whose> (odds|chances) (of|on|for) {doing:move} <typed_extra*>"
          - "(odds [{character}]|[<what_is>] <whose> (odds|chances)) [on|for|of] [a] {check} [check] [{edge}]"
        metadata: {class: typed, examples: [odds marta feed chol]}
  pending:
    data:
      - sentences:
          - "(<what_is>|[is] anything) [still] (pending|open|waiting|outstanding|unresolved)"
          - "(what are (we|you) waiting (for|on)|where were we|pending)"
        metadata: {class: addressed, topic: questions, to: hear what waits, examples: [what's pending]}
  recap:
    data:
      - sentences:
          - "[give (me|us) a] (recap|summary) [[of] {stretch:span}] [{secretly}]"
          - "(what happened|what has happened|what's happened|summarize|summarise) [in] {stretch:span}"
        metadata: {class: addressed, topic: questions, to: look back, examples: [recap, recap the night]}
      - sentences:
          - "[read] [me] [the] (history|log)"
          - "what (just happened|happened last|was the last (command|thing|change))"
          - "(read|recap|what were) the last {number:count} [things|commands|events]"
        slots: {span: latest}
        metadata: {class: addressed, topic: questions, to: hear the last few changes, examples: [history]}
  help:
    data:
      - sentences:
          - "(help [me]|what can (I|we) say|what can you do|what do I (say|do)|I need help)"
          - "help [me] [with|on|about] [the] {topic}"
        metadata: {class: addressed, topic: questions, to: get help, examples: [help, help with lists]}
      - sentences: ["(list|show) [the] commands"]
        metadata: {class: typed, examples: [list commands]}

lists:
  measure: {values: [hold]}
  end:
    values: [{in: "(most|highest|best)", out: most}, {in: "(least|lowest|fewest|worst)", out: least}]
  stretch:
    values:
      - {in: "[the|this] scene", out: scene}
      - {in: "([the|this] (night|session)|tonight)", out: night}
      - {in: "last (night|session)", out: last night}
  topic:
    values:
      - {in: "(rolls|rolling|moves|dice)", out: rolls}
      - {in: "(lists|choices|hold)", out: lists}
      - {in: "(sheet[s]|tracks|conditions|bonuses)", out: sheets}
      - {in: "(corrections|mistakes|undo)", out: corrections}
      - {in: "(questions|asking)", out: questions}
      - {in: "(characters|names)", out: characters}
      - {in: "(game|scenes|clocks)", out: game}
      - {in: "(fights|foes|combat)", out: fights}
      - {in: "(chronicle|dawn|debts|powers|notes)", out: chronicle}
      - {in: "(voice|speed|speech)", out: voice}

expansion_rules:
  measure: "(<whole_track>|{measure:track}|{tag:what}|<score>)"
  at_tier: "(on|at|for|with) [a|an] ({tier}|{total:tier})"
  odds_on: "({move}|{verb:move}|{side}|{stat})"
