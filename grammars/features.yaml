# Features that change rolls. A `changing` one has changes, and an `unused` one is also never called on.
intents:
  apply:
    data:
      - sentences:
          - "apply [<roller>] {changing:using+} [<to_roll>]"
          - "[<roller>] {changing:using+} (counts|applies) [here|<to_roll>]"
          - "{character:roller} (bring[s] in|appl(y|ies)) [<their>] {changing:using+} [<to_roll>]"
          - "{character:roller} use[s] [<their>] {unused:using+} <to_roll>"
        metadata: &applied
          class: open
          topic: rolls
          to: count a feature on the roll just made
          given: ["Dmitri intimidates, rolled four and five"]
          examples: [apply I Know a Guy]
      - sentences: ["{character:roller} (use|invoke)[s] [<their>] {unused:using+} [{way:approach}] <extra*>"]
        slots: {again: true}
        metadata: {class: open, examples: [Nyx uses Bring Me a Dream]}
      - sentences:
          - "(count|add|use|bring in|throw in|don't forget|(that's|that was|it's|it was) with) [<roller>|<their>] {changing:using+} [<to_roll>]"
          - "[wait|but|actually] (<has_got>|{character:roller} (has|'s got)) {changing:using+} [too|though]"
        metadata: {<<: *applied, class: addressed, topic: null, examples: [count I Know a Guy]}
      - sentences:
          - "[<roller>] {changing:waiving+} (doesn't|does not) (count|apply) [here|<to_roll>]"
          - "(waive|leave out|don't count) [<roller>] {changing:waiving+} [<to_roll>]"
        metadata:
          class: open
          topic: rolls
          to: leave one out
          given: ["Dmitri intimidates with I Know a Guy"]
          examples: [I Know a Guy doesn't count]
      - sentences: ["apply {text} [<to_roll>]"]
        metadata: {class: addressed, refused: true, examples: [apply Silver Tongue]}
  explain:
    data:
      - sentences: ["what does {passive:move} do", "(explain|describe|tell me about|<what_is>) {passive:move}"]
        metadata: {class: addressed, examples: [what does I Know a Guy do]}

parts:
  addition: ["<counting>"]

expansion_rules:
  has_got: "((he's|she's|they've|you've|I've) got|(he|she) has|(they|you|I) have)"
  counting: "((with|using|counting|plus|applying|and (add|count|apply)) [<their>] {changing:using+}|without [<their>] {changing:waiving+})"
  roller: "{character:roller}['s]"
  to_roll: "((to|on|for) (that|it|this|(that|the|this) roll|{character:roller}['s roll]))"
