# Keeping the sheet. A name and a change to it are unmistakable, so most need no wake word.
intents:
  gain:
    data:
      - sentences:
          - "{character} (take|gain|mark|get|suffer|earn|add)[s] [[plus] <amount>] [more|extra|point[s] of] <track>"
          - "give {character} <amount> [more|point[s] of] <track>"
          - "(add|mark) <amount> [point[s] of] <track> (to|for|on) {character}"
          - "(raise|increase) <whose> <track> [by {number:amount}]"
          - "<whose> <track> (goes up|rises|increases) [[by] {number:amount}]"
        metadata:
          class: open
          prime: true
          topic: sheets
          to: mark a track
          examples: [Marta takes two aggravated harm, Marta marks a stain, Marta gains one XP, Marta marks a choleric surge]
      - sentences:
          - "[{character}] [take[s]|gain[s]|mark[s]] plus {number:amount} <track>"
          - "{character} (<track> plus {number:amount}|{number:amount} <track>)"
          - "{character} take[s] ({number:amount}|{big_number:amount}) {typed_harm:track}"
          - "{character} (take|gain|mark)[s] {big_number:amount} <track>"
          - "{character} (take|suffer)[s] <amount> (harm|damage) {harm_kind:track}"
          - "(take|gain|mark)[s] [<amount>] <track>"
          - "[deal|inflict] {number:amount} ({harm:track}|{typed_harm:track}) (to|on) {character}"
        metadata: {class: typed, examples: [marta +1 xp, marta 2 harm]}
  lose:
    data:
      - sentences:
          - "{character} (heal|recover|mend)[s] [<amount>] [point[s] of] {harm:track}"
          - "{character} (lose|clear|remove|slake|erase|drop)[s] <amount> [point[s] of] <track>"
          - "{character} lose[s] <track>"
          - "(remove|clear|take|heal) <amount> [point[s] of] <track> (from|off|for) {character}"
          - "(lower|reduce|decrease) <whose> <track> [by {number:amount}]"
          - "{character} reduce[s] [<their>] <track> [by {number:amount}]"
          - "<whose> <track> (goes down|drops|falls) [[by] {number:amount}]"
        metadata:
          class: open
          topic: sheets
          to: clear some of a track
          examples: [Marta heals one harm, Marta loses one hunger]
      - sentences: ["{character} spend[s] <amount> [point[s] of] <track>"]
        slots: {spend: true}
        metadata: {class: open, topic: sheets, to: spend XP, given: [Marta gains five XP], examples: [Marta spends five XP]}
      - sentences:
          - "{character} (heal|clear|lose|slake)[s] all [[of] <their>] <whole_track>"
          - "{character} clear[s] <their> <whole_track>"
          - "(clear|heal) [all [of]] <whose> <whole_track>"
        slots: {all: true}
        metadata: {class: open, topic: sheets, to: clear all of a track, examples: [clear Marta's stains, Marta heals all harm]}
      - sentences:
          - "{character} (minus {number:amount} <track>|<track> minus {number:amount})"
          - "{character} (heal|lose)[s] {big_number:amount} <track>"
        metadata: {class: typed, examples: [marta -1 hunger]}
      - sentences: ["{character} heal[s] [{number:amount}]"]
        slots: {track: superficial}
        metadata: {class: typed, examples: [marta heal 2]}
  set:
    data:
      - sentences: ["<set> <whose> <track> (to|at) <value>", "<set> <track> (to|at) <value> for {character}"]
        metadata:
          class: open
          topic: sheets
          to: set a track
          examples: [set Marta's hunger to three, set Marta's choleric surges to two]
      - sentences: ["<whose> <track> (is|are|goes to|becomes) <value>", "{character} is at <track> <value>"]
        metadata: {class: addressed, examples: [Marta's humanity is six]}
      - sentences:
          - "[set] [<whose>] <track> [to] ({number:value}|{big_number:value})"
          - "{character} (is at|am at|goes to|has|have) {number:value} <track>"
        metadata: {class: typed, examples: [marta hunger 3]}
  set_score:
    data:
      - sentences: ["<set> <whose> <score> [score|modifier] (to|at) <value>"]
        metadata: {class: open, topic: characters, to: set a score, examples: [set Marta's choleric to two, set Nyx's wits to minus one]}
      - sentences: ["<whose> <score> is <value>"]
        metadata: {class: addressed, examples: [Marta's blood is plus two]}
      - sentences: ["set [<whose>] <score> [to] (<value>|{big_number:value})"]
        metadata: {class: typed, examples: [set marta wits 2]}
  set_hold:
    data:
      - sentences: ["<set> <whose> [{move:source}] hold to {number:value} [(for|from) {move:source}]"]
        metadata: {class: open, examples: [set Marta's hold to two for Catch the Scent]}
  set_boxes:
    data:
      - sentences: ["<set> <whose> harm (boxes|track) to {number:value} [boxes]", "{character} has {number:value} harm boxes"]
        metadata: {class: open, examples: [set Marta's harm boxes to eight]}
  set_predator:
    data:
      - sentences: ["<set> <whose> predator [type] to {predator}", "<whose> predator type is {predator}"]
        metadata: {class: open, topic: characters, to: set a Predator Type, examples: [set Marta's predator type to siren]}
      - sentences: ["{character} is (a|an) {predator}"]
        metadata: {class: typed, examples: [Marta is an alleycat]}
  set_pronouns:
    data:
      - sentences: ["<set> <whose> pronoun[s] to {pronouns}", "<whose> pronouns are {pronouns}", "{character} uses {pronouns} pronouns"]
        metadata: {class: open, topic: characters, to: set pronouns, examples: [Nyx's pronouns are she her]}
  advance:
    data:
      - sentences: ["{character} (advance[s]|(take|gain|learn)[s] advanced) [the move] <any_move>", "advance {move} for {character}", "advance <whose> {move}"]
        metadata: {class: open, topic: sheets, to: advance a move, examples: [Marta advances Feed]}
      - sentences: ["{character} (lose[s] advanced|unadvance[s]|no longer has advanced) {move}"]
        slots: {unlearn: true}
        metadata: {class: open, examples: [Marta loses advanced Feed]}
  bonus:
    data:
      - sentences:
          - "{character} (take[s]|gain[s]|get[s]|has|have) <bonus> {span} <limit*>"
          - "give {character} <bonus> {span} <limit*>"
          - "<bonus> {span} (to|for) {character} <limit*>"
        metadata:
          class: open
          topic: sheets
          to: give a bonus
          examples:
            - Marta takes plus one forward
            - Marta takes advantage ongoing
            - Marta takes minus one ongoing to Hunt for the scene
      - sentences:
          - "[{character}] [take[s]|gain[s]|get[s]] <bonus> ({span}|fwd) <typed_limit*>"
          - "{character} (take[s]|gain[s]|get[s]|has) <bonus> <typed_limit*>"
          - "{character} (take|gain|get)[s] {number:plus} {span} <typed_limit*>"
        metadata: {class: typed, examples: [marta +1 fwd]}
  clear:
    data:
      - sentences:
          - "(clear|remove|end|drop) [all [of]] <whose> {clearable:what}"
          - "(clear|remove|end) [the] {clearable:what} (for|from|on) {character}"
          - "{character} (lose|clear|drop)[s] [all] [<their>|the] {clearable:what}"
          - "<whose> {clearable:what} (ends|is over)"
        metadata: {class: open, topic: sheets, to: end a bonus, examples: [clear Marta's ongoing, Marta loses her forward]}
  gain_condition:
    data:
      - sentences:
          - "{character} (gain[s]|take[s]|get[s]|has|have|mark[s]) [the|a] [new] condition {text:condition} [<carried>]"
          - "give {character} [the|a] condition {text:condition} [<carried>]"
          - "add [the|a] condition {text:condition} to {character}"
        metadata:
          class: open
          topic: sheets
          to: add a condition
          examples: [Marta gains the condition in debt, "Marta gains the condition limping, with minus one to Reposition"]
      - sentences:
          - "{character} (gain|take|get)[s] (the|a) {text:condition} condition [<carried>]"
          - "{character} (gain|take|get)[s] [the|a] condition {text:condition} [with|giving] <bonus> {next_roll} <limit*>"
        metadata: {class: typed, examples: [Marta gains the hunted condition]}
  lose_condition:
    data:
      - sentences:
          - "{character} (lose[s]|clear[s]|remove[s]|shake[s] off|no longer has) [the|<their>] condition {text:condition}"
          - "(clear|remove) <whose> condition {text:condition}"
          - "(clear|remove) [the] condition {text:condition} from {character}"
          - "{character} (is no longer|am no longer|lose[s]|clear[s]) {condition}"
        metadata:
          class: open
          topic: sheets
          to: remove a condition
          given: [Marta gains the condition in debt]
          examples: [Marta loses the condition in debt, Marta is no longer in debt]
      - sentences: ["{character} (lose|clear)[s] (the|<their>) {condition} condition"]
        metadata: {class: typed, given: [Marta gains the condition hunted], examples: [Marta loses the hunted condition]}
      - sentences: ["(clear|remove) [all [of]] <whose> conditions", "{character} (lose|clear)[s] all [<their>] conditions"]
        slots: {all: true}
        metadata: {class: open, examples: [clear Marta's conditions]}
  gain_resource:
    data:
      - sentences:
          - "{character} (gain[s]|take[s]|get[s]|has|have|acquire[s]) [the|a] [new] resource {text:resource}"
          - "give {character} [the|a] resource {text:resource}"
          - "add [the|a] resource {text:resource} to {character}"
        metadata: {class: open, topic: sheets, to: add a resource, examples: [Marta gains the resource safe house]}
  lose_resource:
    data:
      - sentences: ["{character} lose[s] [the|<their>] resource {text:resource}", "remove <whose> resource {text:resource}"]
        metadata: {class: open, examples: [Marta loses the resource burner phone]}
  cross_out:
    data:
      - sentences:
          - "{character} cross[es] (out|off) [the|<their>] [resource] {resource}"
          - "{character} (use|spend|burn)[s] (the|<their>) resource {resource}"
          - "cross (out|off) <whose> {resource}"
        metadata: {class: open, topic: sheets, to: spend a resource, examples: [Marta crosses out burner phone]}
      - sentences: ["{character} cross[es] (out|off) [the|<their>] [resource] {text:resource}"]
        metadata: {class: addressed, examples: [Marta crosses out her phone]}
      - sentences: ["{character} (use|spend)[s] [the|<their>] {resource}", "{character} cross[es] [the|<their>] {resource} (out|off)"]
        metadata: {class: typed, examples: [Marta uses her burner phone]}
  restore_resource:
    data:
      - sentences:
          - "{character} (restore[s]|regain[s]|recover[s]|uncross[es]) [the|<their>] [resource] {resource}"
          - "(restore|uncross) <whose> [resource] {resource}"
          - "restore {resource} (for|to) {character}"
        metadata: {class: open, topic: sheets, to: get it back, examples: [Marta restores burner phone]}
      - sentences: ["restore [all [of]] <whose> resources", "{character} restore[s] [all] <their> resources"]
        slots: {all: true}
        metadata: {class: open, examples: [restore Marta's resources]}
  rouse:
    data:
      - sentences: ["{character} rouse[s] [[<their>|the] blood]"]
        metadata: {class: open, topic: sheets, to: Rouse for the next roll, examples: [Marta rouses]}
  alleviate:
    data:
      - sentences: ["{character} alleviate[s] [[<their>] {resonance} [surge[s]]]"]
        metadata:
          class: open
          topic: sheets
          to: end an over-surge
          given: [set Marta's choleric surges to five]
          examples: [Marta alleviates]
  frenzy:
    data:
      - sentences:
          - "(end|clear|stop) <whose> frenzy"
          - "end [the] frenzy for {character}"
          - "<whose> frenzy (ends|is over)"
          - "{character} (leave[s]|end[s]|exit[s]|(come[s]|snap[s]|is) out of|is no longer in) [the|<their>] frenzy"
        slots: {"on": false}
        metadata: {class: open, topic: sheets, to: end a Frenzy, examples: [end Marta's frenzy]}
      - sentences: ["{character} (frenzies|(enters|goes into) [a] frenzy)"]
        slots: {"on": true}
        metadata: {class: addressed, examples: [Marta frenzies]}
  blush:
    data:
      - sentences: ["(end|clear|drop) <whose> blush [of life]", "{character} (end|drop)[s] [the|<their>] blush [of life]"]
        slots: {"on": false}
        metadata: {class: open, examples: [end Marta's blush of life]}

lists:
  condition: {}
  harm:
    values:
      - {in: "(harm|superficial [harm|damage])", out: superficial}
      - {in: "aggravated [harm|damage]", out: aggravated}
  typed_harm: {values: [{in: damage, out: superficial}]}
  track:
    values:
      - hunger
      - humanity
      - {in: "stain[s]", out: stains}
      - {in: "(XP|X P|experience [point[s]])", out: xp}
  whole:
    values:
      - {in: harm, out: harm}
      - {in: "superficial [harm]", out: superficial}
      - {in: "aggravated [harm]", out: aggravated}
      - surges
  span:
    values: [{in: forward, out: {}}, {in: "(ongoing|on going)", out: {ongoing: true}}]
  next_roll: {values: [{in: forward, out: {forward: true}}]}
  bonus_edge: {values: [advantage, disadvantage]}
  lasts:
    values:
      - {in: "((for|until the end of|for the rest of) (the|this)|this) scene", out: scene}
      - {in: "((for|until the end of|for the rest of) (the|this) night|[for] tonight|until dawn)", out: night}
  clearable:
    values:
      - {in: "forward [bonus[es]]", out: forward}
      - {in: "ongoing [bonus[es]|penalty]", out: ongoing}
      - {in: "(bonuses|bonus|penalty|penalties|modifiers)", out: bonuses}
      - {in: "advantage [forward|ongoing]", out: advantage}
      - {in: "disadvantage [forward|ongoing]", out: disadvantage}
      - {in: hold, out: Hold}
  pronouns:
    values:
      - {in: "she [[and] her[s]]", out: she}
      - {in: "he [[and] him]", out: he}
      - {in: "they [[and] them]", out: they}
      - {in: "it [[and] its]", out: it}
  predator:
    values:
      - {in: "(alleycat|alley cat)", out: alleycat}
      - {in: "(graverobber|grave robber)", out: graverobber}
      - bagger
      - blood leech
      - cleaver
      - consensualist
      - extortionist
      - farmer
      - grim reaper
      - montero
      - none
      - organovore
      - osiris
      - pursuer
      - roadside killer
      - sandman
      - scene queen
      - siren
      - tithe collector
      - tourist hunter
      - trapdoor

expansion_rules:
  set: "(set|change|put)"
  surges: "({resonance:track} surge[s]|surge[s] (in|of) {resonance:track})"
  track: "({track}|{harm:track}|<surges>)"
  whole_track: "({track}|{whole:track}|<surges>)"
  bonus: "[a|an] (<signed>|{bonus_edge:edge})"
  limit: "((to|on|for) [<their> next] ({move:only}|{stat:only}|{resonance:only}) [roll[s]] [only]|{lasts})"
  typed_limit: "(<limit>|(to|on|for) [the|<their>] next roll|(to|on|for) {half_a_move:only})"
  carried: "[with|giving|at|which gives|that gives] <bonus> [ongoing] [(to|on) all rolls] <limit*>"
