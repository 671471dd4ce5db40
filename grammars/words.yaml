# Words that every family shares. Templates are in hassil's syntax; docs/guide/phrases.md lists the classes.
# Each template has examples, which the tests run, after the lines of `given`. Those with a `topic` and a
# `to` make up the phrase card and the spoken help. Typos and mishearings are not listed: the matcher
# forgives them. Lists with no values are filled in during play, and switch their templates off when empty.
skip_words: [okay, ok, um, uh, er, erm, hmm, please, so, alright, all right, now, then, hey, oh, well, thanks, thank you]

lists:
  character: {unknown: true}
  text: {wildcard: true}
  nothing: {}
  foe_group: {}
  # Whom the examples are about. Help puts the table's own names in their place.
  example_name: {values: [Marta, Dmitri, Siobhan, Ezekiel, Nyx]}
  # Made from the pack: its stats, other scores, tracks, tags, checks, moves and playbooks.
  stat: {}
  side: {}
  score: {}
  row: {}
  track: {}
  group: {}
  party: {}
  group_track: {}
  tag: {}
  check: {}
  move: {}
  verb: {}
  way: {}
  together: {}
  feature: {}
  passive: {}
  changing: {}
  unused: {}
  playbook: {}
  archetype: {}
  # Filled by the pack's phrases, if it has a use for them. docs/reference/packs.md says what each is for.
  loose_verb: {}
  doing: {}
  aid: {}
  aid_again: {}
  half_a_move: {}
  manner: {}
  shorthand: {}
  harm: {}
  typed_harm: {}
  harm_kind: {}
  whole: {}
  people: {}
  feeling_word: {}
  superlative: {}
  any_of: {}
  number: {range: {from: 0, to: 20, beyond: true}}
  below_zero: {range: {from: -10, to: -1, beyond: true}}
  big_number: {range: {from: 21, to: 100, beyond: true}}
  one: {values: [{in: "(a|an|another)", out: 1}]}
  tier:
    values:
      - {in: "(miss|failure|fail)", out: miss}
      - {in: "((partial|weak|mixed) [hit|success]|seven [to] nine)", out: partial}
      - {in: "((full|strong) [hit|success]|ten plus)", out: full}
      - {in: "(advanced [hit|success|result]|twelve plus)", out: advanced}
  total:
    values:
      - {in: "six [or less|minus]", out: miss}
      - {in: "(seven|eight|nine)", out: partial}
      - {in: "(ten [or more]|eleven)", out: full}
      - {in: "twelve [or more]", out: advanced}
  secretly:
    values: [{in: "(in secret|secretly|in private|privately|behind the screen)", out: {secret: true}}]

expansion_rules:
  whose: "{character}['s]"
  their: "(his|her|their|my|your|its)"
  amount: "({number:amount}|{one:amount})"
  signed: "(plus {number:plus}|{below_zero:plus})"
  value: "([plus] {number:value}|{below_zero:value})"
  score: "{score}"
  any_move: "({move}|{half_a_move:move})"
  what_is: "(what's|what is|what are)"
  who_is: "(who's|who is)"
