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
      - sentences: ["{character:roller} (use|invoke)[s] [<their>] {unused:using+} <extra*>"]
        slots: {again: true}
        metadata: {class: open, examples: [Nyx uses Bring Me a Dream]}
      - sentences:
          - "(count|add|use|bring in|throw in|don't forget|[that|it] (was|is) with) [<roller>|<their>] {changing:using+} [<to_roll>]"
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

expansion_rules:
  counting: "((with|using|counting|plus|applying) [<their>] {changing:using+}|without [<their>] {changing:waiving+})"
  roller: "{character:roller}['s]"
  to_roll: "((to|on|for) (that|it|this|(that|the|this) roll|{character:roller}['s roll]))"
