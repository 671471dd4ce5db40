# Foes, alone and in groups. What a `foe_trait` can be is made from the pack: each track that a foe has.
intents:
  add_npc:
    data:
      - sentences: ["<new_foe> [[called|named] {text:name} <trait*>]"]
        metadata:
          class: addressed
          topic: fights
          to: make a foe
          examples: [add a foe called Conrad with nine hit points and one armour, add a foe called Ilse with a shotgun]
      - sentences: ["add {text:name} as (a|an) {any_foe} <trait*>"]
        metadata: {class: addressed, examples: [add Conrad as an NPC]}
      - sentences:
          - "<add> [a group of] {number:count} [more|new] {any_foes} [called|named] {text:name} <trait*> [each]"
          - "<add> a (group|gang|band|pack|mob) of {number:count} {text:name} <trait*> [each]"
          - "<add> {number:count} [more] {text:name} (as {any_foes} <trait*>|(with|each with) <a_trait> <trait*>) [each]"
        metadata:
          class: addressed
          topic: fights
          to: make several alike
          examples: [add three foes called Guard, add three guards with two hit points each]
      - sentences:
          - "<add> (a|an|another|the) {known_foe:foe} [(called|named) {text:name}] <trait*>"
          - "<add> [a (group|gang|band|pack|mob) of] {number:count} [more] {known_foe:foe} <trait*> [each]"
        metadata: {class: addressed, needs: book}
      - sentences: ["<add> {number:count} [more] {text:name}"]
        slots: {bare: true}
        metadata: {class: typed, examples: [add three guards]}

lists:
  any_foe: {values: [{in: "(foe|enemy|opponent|monster|villain|NPC|N P C)", out: {}}]}
  any_foes: {values: [{in: "(foes|enemies|opponents|monsters|villains|NPCs|N P Cs)", out: {}}]}
  known_foe: {}

expansion_rules:
  add: "(add|create|make|bring in)"
  new_foe: "((add|create|make) [a|an|another] [new]|[a] new) {any_foe}"
  trait: "[and] [with|who has|having|armed with|carrying] <a_trait>"
  a_trait: "(<foe_trait>|<own_trait>|no (armour|armor))"
  foe_trait: "{nothing}"
  own_trait: "{nothing}"
  pierces: "{nothing}"
