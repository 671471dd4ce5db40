# Running the table, and keeping it safe.
intents:
  give_name:
    data:
      - sentences:
          - "<give_me> (a|an|another) [random|new] [{name_kind:pronouns}] [npc|N P C] name [for (a|an|this) (npc|N P C|foe|{name_kind:pronouns})]"
          - "[a] random name"
        metadata: {class: addressed, topic: game, to: get a name for an NPC, examples: [give me a name, give me a woman's name]}
  mc_move:
    data:
      - sentences:
          - "<give_me> (a|an|another) (<runner>|hard|soft) move [(for|against|on) {character}]"
          - "what (move should I make|should I do on (a|that) miss)"
        metadata: {class: addressed, topic: game, to: get an idea for a move, examples: [give me an MC move]}
      - sentences: ["(list|read|what are) (the|my) <runner> moves"]
        slots: {all: true}
        metadata: {class: addressed, examples: [list the MC moves]}
  npcs:
    data:
      - sentences:
          - "(list|show [me]|read|who are) [all] [the|our|my] <npcs>"
          - "(what|which) <npcs> (are there|do (we|I) have|have we met)"
        metadata: {class: addressed, topic: game, to: hear who the NPCs are, examples: [list the NPCs]}
      - sentences: ["<npcs>"]
        metadata: {class: typed, examples: [npcs]}
  spotlight:
    data:
      - sentences:
          - "who (hasn't|has not) had (the|any|much|enough) spotlight [tonight|yet|lately]"
          - "(who has|who's) had [the] (least|less) spotlight [tonight]"
          - "(who needs|who should get|check) [the|some|more] spotlight"
          - "who (hasn't|has not) rolled [tonight|yet|lately|in a while]"
        metadata: {class: addressed, topic: game, to: see who is due a turn, examples: [who hasn't had the spotlight]}
      - sentences: [spotlight]
        metadata: {class: typed, examples: [spotlight]}
  write_up:
    data:
      - sentences: ["write up {stretch:span}", "write {stretch:span} up", "write up night {number:count}", "<give_me> (a|the) write up"]
        metadata: {class: addressed, topic: chronicle, to: write the night up for the players, examples: [write up the night]}
  x_card:
    data:
      - sentences: ["[(I'm|I am) (tapping|playing|using|calling)|I (tap|play|use|call)|can (we|I)|let's] [the|an] (X|ex) card [that|this|it] [please]"]
        metadata: {class: open, always: true, topic: game, to: pause play with no reason asked, examples: [X card]}
      - sentences: [xcard]
        metadata: {class: typed, examples: [xcard]}
  resume:
    data:
      - sentences: ["[let's] resume (play|the game)"]
        metadata: {class: open, always: true, topic: game, to: go on after the X card, examples: [resume play]}
      - sentences: ["(resume|unpause|play on)"]
        metadata: {class: addressed, examples: [resume]}
  add_boundary:
    data:
      - sentences: ["(add|new|set) [a|another] {boundary:what} [on|about|for|against|over] {text}"]
        metadata: {class: addressed, topic: game, to: add a line or a veil, examples: ["add a line: cruelty to animals", "add a veil: torture"]}
  remove_boundary:
    data:
      - sentences: ["(remove|drop|delete|lift) the {boundary:what} [on|about|for|against|over] {text}"]
        metadata: {class: addressed, given: ["add a veil: torture"], examples: [remove the veil on torture]}
  boundaries:
    data:
      - sentences: ["[what are|read|list|show [me]|remind (me|us) of] [our|the] lines and veils", "(what are|read|list) (our|the) {boundaries:what}"]
        metadata: {class: addressed, topic: game, to: hear the lines and veils, examples: [what are our lines and veils]}

lists:
  name_kind:
    values:
      - {in: "((woman|girl)['s]|female)", out: she}
      - {in: "((man|boy)['s]|male)", out: he}
  boundary: {values: [line, veil]}
  boundaries: {values: [{in: lines, out: line}, {in: veils, out: veil}]}

expansion_rules:
  give_me: "(give (me|us)|I need|suggest|make up|come up with|can I (have|get))"
  runner: "(MC|M C|emcee|GM|G M|storyteller)"
  npcs: "(npcs|npc's|N P Cs|N P C's|foes)"
