# The game's words by what they do in a sentence. The reader of natural speech finds them wherever they
# stand, and english/ says how they combine. A pack adds to these, and docs/reference/sentences.md lists them all.
parts:
  name: ["{character}"]
  foes: ["[all|each|both] [of] [the] {foe_group}"]
  company: ["{party}"]
  group: ["{group:character}"]
  group_track: ["{group_track:track}"]
  together: ["{together:move}"]
  move: ["{move}"]
  verb: ["{verb:move}"]
  loose_verb: ["{loose_verb:move}"]
  aid: ["{aid}"]
  manner_verb: ["{secretly}"]
  score: ["{side}", "{stat}"]
  addition:
    - "(<feeling>|{edge}|{manner}|<pierces>|{secretly}|(by|with|through) {way:approach}|<own_addition>)"
    - {sentences: ["([just] between (us|you and me)|for my eyes only|off the record)"], slots: {secret: true}}
  close: ["[with|using|plus|on] [<their>] {stat}", "[to] {way:approach}", {sentences: [secret], slots: {secret: true}}]
  without: ["{without}"]
  track: ["<track>", &loose {sentences: ["{typed_harm:track}"], slots: {loose: true}}]
  hurt: ["{harm:track}", *loose]
  all_of: ["<whole_track>"]
  bonus: ["(<signed>|{bonus_edge:edge})"]
  span: ["{span}"]
  limit: ["<limit>"]
  clearable: ["{clearable:what}"]
  clock: ["{clock}"]
  tier: ["{tier}"]
