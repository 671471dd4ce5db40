# The MC's last word.
intents:
  undo:
    data:
      - sentences:
          - "undo [that|it|this|again|[the] last [one|roll|thing|command|change]]"
          - "(take (that|it) back|scratch that|strike that)"
          - "undo [the last] {number:count} [times|steps|things|commands]"
        metadata: {class: addressed, prime: true, topic: corrections, to: take back, given: [Marta hunts], examples: [undo, undo two]}
  redo:
    data:
      - sentences: ["redo [that|it|again]", "redo {number:count} [times|steps]", "put (that|it) back"]
        metadata: {class: addressed, topic: corrections, to: put it back, given: [Marta hunts, undo], examples: [redo]}
  correct:
    data:
      - sentences:
          - "<correction> <fix> <more_fixes*>"
          - "<correction> {aid_again}"
          - "correction for {character:roller} <fix> <more_fixes*>"
          - "correct {character:roller}['s] roll [to] <fix> <more_fixes*>"
        metadata:
          class: addressed
          topic: corrections
          to: redo the outcome with the same dice
          given: ["Marta feeds, choleric"]
          examples: ["correction, sanguine", "correction, Dmitri", "correction, Hunt", "correction, rolled nine"]
      - sentences: ["correction [it was|that was] ({number:amount} [<whole_track>]|<track>) [for {character:roller}]"]
        metadata:
          class: typed
          topic: corrections
          to: mend the mark just made
          given: [Marta takes two harm]
          examples: ["correction, three harm"]
      - sentences:
          - "correction <typed_extra*>"
          - "(actually|no|sorry|oops) [it was|that was] <fix> <more_fixes*>"
          - "[correction] [it was|that was] <fix> not ({character:not}|{score:not}|{move:not})"
        metadata: {class: typed, given: [Marta hunts], examples: [correction 4 5, "actually, sanguine", "sanguine, not choleric"]}
      - sentences: ["[no|sorry|actually] (that (was|is)|that's|it was|it's) [just|only|on] the dice", "[no|sorry|actually] (that (was|is)|that's) (before|without) [<their>|the] (modifier|bonus)"]
        slots: {meant: dice}
        metadata: &number
          class: addressed
          topic: corrections
          to: add the modifier to the number just given
          given: ["Marta hunts, got a nine"]
          examples: [that was the dice]
      - sentences: ["[no|sorry|actually] (that (was|is)|that's|it was|it's) [already] (the|<their>) total", "[no|sorry|actually] (that (was|is)|that's) (after|with) [<their>|the] (modifier|bonus) [already]"]
        slots: {meant: total}
        metadata: {<<: *number, to: take that number as the total, given: ["Marta hunts, rolled nine"], examples: [that's the total]}
  amend:
    data:
      - sentences: ["<tail> <extra*>"]
        metadata:
          class: tail
          topic: rolls
          to: add to a roll, in it or just after
          given: ["Marta feeds"]
          examples:
            - rolled four and five
            - rolled nine
            - with advantage, rolled two, five and six
            - plus one
            - with disadvantage
            - rousing
            - from an animal
            - with a two harm weapon
            - crossing out burner phone
            - in secret
      - sentences: ["{character:roller} rolled <faces>", "[{character:roller}] rolled {big_number:dice+}"]
        metadata: {class: typed, given: [Marta hunts], examples: [Marta rolled 9]}
  reroll:
    data:
      - sentences:
          - "<reroll> [that|it|the dice] [for {character:roller}] <extra*>"
          - "{character:roller} (reroll[s]|re roll[s]) <extra*>"
          - "<reroll> {character:roller}['s roll] <extra*>"
        metadata:
          class: addressed
          topic: corrections
          to: throw again
          given: [Marta hunts]
          examples: [reroll, "reroll, rolled one and three", reroll for Marta]
      - sentences: ["(<reroll>|roll again) <typed_extra*>"]
        metadata: {class: typed, given: [Marta hunts], examples: [reroll 9, roll again]}
  rule:
    data:
      - sentences:
          - "(make|call|count|treat|change|bump|drop) <that_roll> [as|to|into|up to|down to] [a|an] ({tier}|{total:tier}|{plain_hit:tier}) [instead]"
          - "(that's|that is|that counts as) (a|an) {tier} instead"
          - "(shift|bump|move|take) <that_roll> {shift} [[a|one] (tier|step|level)]"
          - "(shift|bump|move) [the] tier {shift}"
        metadata:
          class: addressed
          topic: corrections
          to: overrule the dice
          given: ["Marta hunts, rolled six"]
          examples: [make that a full hit, bump that up a tier]
      - sentences: ["(that's|that is|correction) [a|an] {tier}"]
        metadata: {class: typed, given: [Marta hunts], examples: [that's a miss]}

lists:
  plain_hit: {values: [{in: "(hit|success)", out: partial}]}
  shift: {values: [{in: up, out: 1}, {in: down, out: -1}]}
  without:
    values:
      - {in: "(no|without) (advantage|disadvantage)", out: {advantage: false, disadvantage: false}}
      - {in: "(no|without [a|the]) (bonus|penalty)", out: {plus: 0}}

expansion_rules:
  correction: "(correction [it was|that was|it's|make (it|that)]|[no|sorry|actually] I meant|[actually] (make|change) (that|it) [to]|correct (that|it) to|that should (be|have been))"
  fix: "(<addition>|{character}|{move}|{verb:move}|{without}|{aid_again} {character:target})"
  more_fixes: "[and] <fix>"
  # Bare faces are left out: after a roll, "one and three" answers its list.
  tail: "[and] (<feeling>|[with|using] {stat}|<dice>|[with|at] [a] <signed>|{edge}|{manner}|<pierces>|{secretly}|<counting>|<own_tail>)"
  own_tail: "{nothing}"
  reroll: "(reroll|re roll|roll (that|it) again)"
  that_roll: "(that|it|that roll|the roll|{character:roller}['s] roll)"
