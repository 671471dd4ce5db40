# Keeping the sheet. A name and a change to it are unmistakable, so most need no wake word.
intents:
  gain:
    data:
      - sentences:
          - "{character} (gain|get|earn|add)[s] [[plus] <amount>] [more|extra|point[s] of] <track>"
          - "{character} (take|mark|suffer)[s] [[plus] <amount>] [more|extra|point[s] of] <taken_track>"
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
      - sentences:
          - "{group:character} (gain|get|earn)[s] [[plus] <amount>] [point[s] of] {group_track:track}"
          - "(raise|increase) {group:character}['s] {group_track:track} [by {number:amount}]"
          - "{group:character}['s] {group_track:track} (goes up|rises) [[by] {number:amount}]"
        metadata: {class: open, examples: [the coterie gains one clout]}
  lose:
    data:
      - sentences:
          - "{character} (heal|recover|mend)[s] [<amount>] [point[s] of] {harm:track}"
          - "{character} (lose|clear|remove|slake|erase|drop)[s] <amount> [point[s] of] <track>"
          - "{character} lose[s] <track>"
          - "((remove|clear|take) <amount> [point[s] of] <track>|heal <amount> [point[s] of] {harm:track}) (from|off|for) {character}"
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
          - "{character} ((clear|lose|slake)[s] all [[of] <their>] <whole_track>|heal[s] all [[of] <their>] {whole:track})"
          - "{character} clear[s] <their> <whole_track>"
          - "(clear [all [of]] <whose> <whole_track>|heal [all [of]] <whose> {whole:track})"
        slots: {all: true}
        metadata: {class: open, topic: sheets, to: clear all of a track, examples: [clear Marta's stains, Marta heals all harm]}
      - sentences:
          - "{character} (minus {number:amount} <track>|<track> minus {number:amount})"
          - "{character} (lose[s] {big_number:amount} <track>|heal[s] {big_number:amount} {harm:track})"
        metadata: {class: typed, examples: [marta -1 hunger]}
      - sentences:
          - "{group:character} (lose|spend)[s] [<amount>] [point[s] of] {group_track:track}"
          - "(lower|reduce) {group:character}['s] {group_track:track} [by {number:amount}]"
          - "{group:character}['s] {group_track:track} (goes down|drops) [[by] {number:amount}]"
        metadata: {class: open, examples: [the coterie loses one currency]}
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
      - sentences: ["<set> {group:character}['s] {group_track:track} (to|at) <value>", "{group:character}['s] {group_track:track} (is [now]|goes to) <value>"]
        metadata: {class: open, topic: sheets, to: set one of the group's scores, examples: ["set the coterie's cohesion to one"]}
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
      - sentences:
          - "{character} ((gain|get|take)[s] {number:amount} hold|(gain|get|take)[s] hold {number:amount}) [(for|from) {move:source}]"
          - "give {character} {number:amount} hold [(for|from) {move:source}]"
        metadata: {class: open, topic: sheets, to: give Hold, examples: [Marta gains two hold]}
      - sentences: ["{character} hold[s] {number:amount} [(for|from) {move:source}]"]
        metadata: {class: addressed, examples: [Marta holds three]}
  set_pronouns:
    data:
      - sentences: ["<set> <whose> pronoun[s] to {pronouns}", "<whose> pronouns are {pronouns}", "{character} uses {pronouns} pronouns"]
        metadata: {class: open, topic: characters, to: set pronouns, examples: [Nyx's pronouns are she her]}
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

lists:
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

expansion_rules:
  set: "(set|change|put)"
  track: "({track}|{harm:track})"
  # A pack narrows this if it has a track, such as hit points, that one loses by taking.
  taken_track: "<track>"
  whole_track: "({track}|{whole:track})"
  bonus: "[a|an] (<signed>|{bonus_edge:edge})"
  limit: "((to|on|for) [<their> next] ({move:only}|{score:only}) [roll[s]] [only]|{lasts})"
  typed_limit: "(<limit>|(to|on|for) [the|<their>] next roll|(to|on|for) {half_a_move:only})"
