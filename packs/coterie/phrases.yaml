# How this game is spoken, on top of grammars/. The syntax is described in grammars/words.yaml.
intents:
  move:
    data:
      - sentences: ["{character} {rouse_and} {verb:move} <extra*>"]
        metadata: {class: open, expects: [<scores>], examples: [Marta rouses and feeds]}
      - sentences: ["{character} {attack} {character:target} <extra*>"]
        metadata: {class: open, expects: [<scores>], given: [add a foe called Conrad], examples: [Dmitri attacks Conrad with a knife]}
  roll:
    data:
      - sentences: ["{character} (does|do) {human_activity} <extra*>"]
        metadata: {class: open, examples: [Marta does something human]}
  lose:
    data:
      - sentences: ["{character} heal[s] [{number:amount}]"]
        slots: {track: superficial}
        metadata: {class: typed, examples: [marta heal 2]}
  spend_hold:
    data:
      - sentences:
          - "{character} influence[s] [them|him|her] again"
          - "{character} (spend|use)[s] [a|one|<their>] hold (to|on|for) influence [again]"
          - "{character} (repeat[s] [the|<their>] influence|influence[s] (with|using) [<their>] hold)"
        slots: {again: true}
        metadata:
          class: open
          topic: lists
          to: repeat an advanced Influence
          given: ["Siobhan charms, rolled twelve"]
          examples: [Siobhan influences again]
  hunger_check:
    data:
      - sentences:
          - "{character} [<rolls>] [a] hunger (check|roll|test) <check_extra*>"
          - "[roll|make] [a] hunger check for {character} <check_extra*>"
        metadata:
          class: open
          topic: rolls
          to: check Hunger
          examples: [Marta makes a hunger check, "Marta makes a hunger check with advantage, rolled two and five"]
      - sentences: ["[roll|make] [a] hunger check <check_extra*>"]
        metadata: {class: addressed, examples: [hunger check]}
      - sentences: ["{character} check[s] [for|<their>] hunger <check_extra*>"]
        metadata: {class: typed, examples: [Marta checks her hunger]}
  remorse_check:
    data:
      - sentences:
          - "{character} [<rolls>] [a] remorse (check|roll|test) <check_extra*>"
          - "{character} roll[s] [for] remorse <check_extra*>"
          - "[roll|make] [a] remorse check for {character} <check_extra*>"
        metadata: {class: open, topic: rolls, to: check Remorse, examples: [Marta makes a remorse check]}
      - sentences: ["[roll|make] [a] remorse check <check_extra*>"]
        metadata: {class: addressed, examples: [remorse check]}
      - sentences: ["{character} [check[s] [for|<their>]] remorse <check_extra*>"]
        metadata: {class: typed, examples: [Marta checks for remorse]}
  set_predator:
    data:
      - sentences: ["<set> <whose> predator [type] to {predator}", "<whose> predator type is {predator}"]
        metadata: {class: open, topic: characters, to: set a Predator Type, examples: [set Marta's predator type to siren]}
      - sentences: ["{character} is (a|an) {predator}"]
        metadata: {class: typed, examples: [Marta is an alleycat]}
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
  follow_up:
    data:
      - sentences:
          - "{character} follow[s] up [on (it|that)] [with {character:ally}]"
          - "{character} and {character:ally} follow up"
        metadata:
          class: open
          topic: lists
          to: take up Influence's bonus
          given: ["Marta charms, rolled ten"]
          examples: [Marta follows up with Dmitri]
  confirm:
    data:
      - sentences: ["[confirm] [the] embrace"]
        slots: {what: choose}
        metadata: {class: typed, refused: true, examples: [confirm Embrace]}

lists:
  # What follows a name. Each move's name is added to `move` without being written.
  verb:
    values:
      - {in: "influence[s] [them|him|her]", out: influence}
      - {in: "(intimidate|overrule|command)[s] [them|him|her]", out: {move: influence, approach: intimidate}}
      - {in: "(gossip[s]|unsettle[s] [them|him|her])", out: {move: influence, approach: gossip}}
      - {in: "(charm|soothe|seduce)[s] [them|him|her]", out: {move: influence, approach: charm}}
      - {in: "(lie[s] [to (them|him|her)]|(trick|deceive)[s] [them|him|her])", out: {move: influence, approach: lie}}
      - {in: "discern[s] [the|their|his|her] vibe[s]", out: discern_vibes}
      - {in: "catch[es] [the|a|their|his|her] scent", out: catch_the_scent}
      - {in: "(stay|keep)[s] chill", out: stay_chill}
      - {in: "resist[s] [the] fear", out: {move: stay_chill, against: fear}}
      - {in: "resist[s] [the] frenzy", out: {move: stay_chill, against: Frenzy}}
      - {in: "resist[s] [the] manipulation", out: {move: stay_chill, against: manipulation}}
      - {in: "slip[s] away", out: slip_away}
      - {in: "reposition[s]", out: reposition}
      - {in: "(dirty|dirties) [his|her|their|your|my|its|the] claws", out: dirty_your_claws}
      - {in: "get[s] (his|her|their|my) claws dirty", out: dirty_your_claws}
      - {in: "(hunt[s]|(go|goes) hunting)", out: hunt}
      - {in: "feed[s]", out: feed}
      - {in: "protect[s] [the|his|her|their|my|our] coterie", out: protect_the_coterie}
      - {in: "[put[s] on|activate[s]] [the] blush[es] of life", out: blush_of_life}
      - {in: "fake[s] (intimacy|sex)", out: fake_intimacy}
  # Said in any story, so these count unprompted only with a resonance or dice.
  loose_verb:
    values:
      - {in: "(persuade|manipulate)[s] [them|him|her]", out: influence}
      - {in: "threaten[s] [them|him|her]", out: {move: influence, approach: intimidate}}
      - {in: "whisper[s]", out: {move: influence, approach: gossip}}
      - {in: "(discern[s]|read[s] the (room|vibe[s]))", out: discern_vibes}
      - {in: "(investigate|track)[s]", out: catch_the_scent}
      - {in: "(stay|keep)[s] (cool|calm)", out: stay_chill}
      - {in: "(hide[s]|sneak[s] [away|off]|slip[s] (off|out))", out: slip_away}
      - {in: "(attack|claw)[s]", out: dirty_your_claws}
      - {in: "protect[s] [us|everyone|the group]", out: protect_the_coterie}
      - {in: "blush[es]", out: blush_of_life}
  move:
    values:
      - {in: "influence", out: influence}
      - {in: "(discern [the] vibe[s]|discern|vibes)", out: discern_vibes}
      - {in: "(catch [the] scent|scent)", out: catch_the_scent}
      - {in: "help or hinder", out: help_or_hinder}
      - {in: "[stay] chill", out: stay_chill}
      - {in: "slip [away]", out: slip_away}
      - {in: "reposition[ing]", out: reposition}
      - {in: "[dirty [your|his|her|their|my]] claws", out: dirty_your_claws}
      - {in: "hunt", out: hunt}
      - {in: "feed", out: feed}
      - {in: "protect [[the] coterie]", out: protect_the_coterie}
      - {in: "[the] blush [of life]", out: blush_of_life}
      - {in: "fake intimacy", out: fake_intimacy}
  # Typed only: said aloud, these are narration.
  doing:
    values:
      - {in: influencing, out: influence}
      - {in: intimidating, out: {move: influence, approach: intimidate}}
      - {in: gossiping, out: {move: influence, approach: gossip}}
      - {in: charming, out: {move: influence, approach: charm}}
      - {in: lying, out: {move: influence, approach: lie}}
      - {in: "discerning [the] vibes", out: discern_vibes}
      - {in: "catching [the] scent", out: catch_the_scent}
      - {in: staying chill, out: stay_chill}
      - {in: slipping away, out: slip_away}
      - {in: repositioning, out: reposition}
      - {in: "dirtying [his|her|their|my] claws", out: dirty_your_claws}
      - {in: hunting, out: hunt}
      - {in: feeding, out: feed}
      - {in: "protecting [the] coterie", out: protect_the_coterie}
  aid:
    values:
      - {in: "(help|assist|aid)[s] [out]", out: {move: help_or_hinder}}
      - {in: "(hinder[s]|interfere[s] with)", out: {move: help_or_hinder, hinder: true}}
  way:
    values:
      - {in: "(intimidat(e|es|ing|ion)|command[s|ing]|overrul(e|es|ing)|threat[s|ens|ening])", out: intimidate}
      - {in: "(gossip[s|ing]|whisper[s|ing]|unsettl(e|es|ing))", out: gossip}
      - {in: "(charm[s|ing]|sooth(e|es|ing)|seduc(e|es|ing|tion))", out: charm}
      - {in: "([a] lie|lies|lying|trick[s|ing|ery]|deceiv(e|es|ing)|deception)", out: lie}
  rouse_and:
    values: [{in: "rouse[s] [[his|her|their|my|the] blood] (and|to)", out: {rousing: true}}]
  human_activity:
    values:
      - in: "([a|an] (ordinary|normal) human (activity|activities|thing[s])|something human)"
        out: {human: true}
  manner:
    values:
      - {in: "(rousing [[the|his|her|their|my] blood]|[with [a]] rouse|rouses)", out: {rousing: true}}
      - {in: "(from|on|off) [an|a|the|some] (animal[s]|rat[s]|deer|pigeon[s])", out: {vessel: animal}}
      - {in: "(from|on|off) [a|the|some] ([blood] bag[s]|bagged blood)", out: {vessel: bag}}
      - {in: "(from|on|off) (a|the) (person|mortal|human|vessel)", out: {vessel: person}}
      - {in: "(against|resisting|to resist) fear", out: {against: fear}}
      - {in: "(against|resisting|to resist) frenzy", out: {against: Frenzy}}
      - {in: "(against|resisting|to resist) manipulation", out: {against: manipulation}}
      - {in: "[and] drain(s|ing) (them|him|her) [dry|completely]", out: {draining: true}}
      - {in: "(to stake|staking) (them|him|her)", out: {staking: true}}
      - {in: "(acting human|to pass as human)", out: {human: true}}
  shorthand:
    values:
      - {in: animal, out: {vessel: animal}}
      - {in: "[blood] bag", out: {vessel: bag}}
      - {in: secret, out: {secret: true}}
  harm:
    values:
      - {in: "(harm|superficial [harm|damage])", out: superficial}
      - {in: "aggravated [harm|damage]", out: aggravated}
  typed_harm: {values: [{in: damage, out: superficial}]}
  track:
    values:
      - {in: "(choleric surge[s]|surge[s] (in|of) choleric)", out: choleric}
      - {in: "(phlegmatic surge[s]|surge[s] (in|of) phlegmatic)", out: phlegmatic}
      - {in: "((melancholic|melancholy) surge[s]|surge[s] (in|of) (melancholic|melancholy))", out: melancholic}
      - {in: "(sanguine surge[s]|surge[s] (in|of) sanguine)", out: sanguine}
  whole:
    values:
      - {in: "(harm|damage)", out: harm}
      - {in: "superficial [harm]", out: superficial}
      - {in: "aggravated [harm]", out: aggravated}
      - surges
  predator:
    values:
      - {in: alley cat, out: alleycat}
      - {in: grave robber, out: graverobber}
      - none
  feeling_word:
    values: [{in: hungry, out: {track: hunger}}, {in: "(hurt|injured)", out: {track: harm}}]
  superlative:
    values:
      - {in: "(hungriest|most hungry|closest to frenzy)", out: {track: hunger, end: most}}
      - {in: "least hungry", out: {track: hunger, end: least}}
      - {in: "((most|worst) (hurt|harmed|injured|wounded)|hurt [the] (most|worst))", out: {track: harm, end: most}}
      - {in: "(healthiest|least hurt)", out: {track: harm, end: least}}
      - {in: "(hurt|injured|wounded)", out: {track: harm, end: any}}
      - {in: "most (human|humane)", out: {track: humanity, end: most}}
      - {in: "least (human|humane)", out: {track: humanity, end: least}}
      - {in: "(closest|nearest) to [an] over (surge|surging)", out: {track: surges, end: most}}
      - {in: "(in [a] frenzy|frenzied|frenzying)", out: {what: frenzy}}
  any_of:
    values:
      - {in: "[any] stains", out: {track: stains, end: any}}
      - {in: "[any] hold", out: {track: hold, end: any}}
      - {in: "[any] harm", out: {track: harm, end: any}}
      - {in: "[any] conditions", out: {what: conditions}}
  aid_again:
    values:
      - {in: "help[s]", out: {move: help_or_hinder, hinder: false}}
      - {in: "hinder[s]", out: {move: help_or_hinder, hinder: true}}
  half_a_move: {values: [{in: "(help|hinder)", out: help_or_hinder}]}
  attack: {values: [{in: "(attack|claw)[s]", out: {move: dirty_your_claws}}]}
  harm_kind: {values: [superficial, aggravated]}
  people: {values: [{in: vampire, out: {}}]}
  without:
    values:
      - {in: "(no|not|without) (rouse|rousing)", out: {rousing: false}}
      - {in: "(no|without [a|the]) resonance", out: {resonance: null}}
  tag: {values: [{in: "predator type", out: predator}]}
  # Filled in play, with what is on the sheets.
  resource: {}

expansion_rules:
  feeling: "[with|using|feeling|on|as] {resonance} [resonance|roll]"
  weapon: "(with|using) [a|an|the|<their>] ({number:weapon} harm [weapon|{arms}]|weapon (of|that does) {number:weapon} harm|{arms} [for {number:weapon} harm])"
  own_tail: "({serves:waiving+}|<weapon>|crossing out [<their>|the] {resource})"
  own_addition: "(<own_tail>|(for|doing) {human_activity})"
  own_typed: "((using|with|spending) [<their>|the] {resource}|(she's|he's|they're|I'm) [feeling] {resonance})"

priming:
  always: >-
    <wake>. Players: {character}. {resonance}. Moves: feeds, hunts, dirties their claws, discerns vibes,
    protects the coterie, influences. Go ahead and make a reposition roll for me. I need you to roll stay chill,
    slip away or catch the scent. You take two harm.
  favoured: >-
    {resonance}, feeds, stays chill, slips away, dirties their claws, discerns vibes, catches the scent,
    repositions, hunts, protects the coterie, influences, intimidates, helps, hinders, rouses, harm, one harm,
    two harm, three harm, four harm, aggravated, hunger, hunger check, remorse check, marks a stain, hungriest.
