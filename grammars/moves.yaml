# Rolling: a move or a bare score, and all that can be added to it.
intents:
  move:
    data:
      - sentences:
          - "{character} [{secretly}] [tries to|attempts to|rolls to] {verb:move} <extra*>"
          - "{secretly} {character} {verb:move} <extra*>"
          - "{character} <feeling> {verb:move} <extra*>"
          - "{character} [{secretly}] <rolls> [a|an|for] {move} [roll|move|check] <extra*>"
          - "{character} {rouse_and} {verb:move} <extra*>"
          - "{character} [tries to|attempts to] {loose_verb:move} (<feeling>|<dice>) <extra*>"
          - "[{secretly}] roll [a|an] {move} [roll] for {character} <extra*>"
          - "roll <whose> {move} <extra*>"
        metadata:
          class: open
          expects: [resonance, stat]
          prime: true
          topic: rolls
          to: roll a move
          examples:
            - Marta feeds, choleric
            - Nyx stays chill
            - Dmitri dirties his claws, phlegmatic
            - Siobhan discerns vibes, melancholic
            - Ezekiel catches the scent
            - Nyx slips away with advantage, sanguine
            - Nyx repositions
            - Dmitri hunts
            - Nyx protects the coterie
            - Marta intimidates
            - Nyx uses blush of life
            - roll Feed for Marta, choleric
      - sentences: ["{character} [{secretly}] [tries to|rolls to] {aid} {character:target}['s roll] <extra*>"]
        slots: {move: help_or_hinder}
        metadata:
          class: open
          prime: true
          topic: rolls
          to: amend someone's roll
          given: [Marta rolls wits]
          examples: [Dmitri helps Marta, "Dmitri hinders Marta, sanguine"]
      - sentences:
          - "{character} [tries to|attempts to] {loose_verb:move} <extra*>"
          - "{verb:move} <feeling> <extra*>"
          - "[roll [a|an]] {move} [roll] for {character} <extra*>"
          - "roll [a|an] {move} <extra*>"
          - "(let|have) {character} {verb:move} <extra*>"
        metadata:
          class: addressed
          expects: [resonance, stat]
          examples: [Nyx sneaks, "feeds, choleric", Hunt for Dmitri, roll Stay Chill]
      - sentences:
          - "{character} {aid} <extra*>"
          - "roll {aid} {character:target} for {character} <extra*>"
        slots: {move: help_or_hinder}
        metadata: {class: addressed, examples: [Dmitri helps]}
      - sentences:
          - "[{secretly}] [roll] {character} [wants to|is going to|will] ({verb:move}|{move}) <typed_extra*>"
          - "({character} (is|am)|I'm) {doing:move} <typed_extra*>"
          - "{character} (rolled|got) <faces> (on|for|to) ({move}|{verb:move}) <typed_extra*>"
          - "{secretly} {character} ({loose_verb:move}|roll[s] {move}) <typed_extra*>"
          - "[I] [roll] ({verb:move}|{move}) [[for] {character}] <typed_extra*>"
        metadata:
          class: typed
          topic: rolls
          to: type it short
          examples: [marta feed chol 9, hunt nyx adv 2 5 6]
      - sentences: ["[{character}] {aid} {character:target} <typed_extra*>"]
        slots: {move: help_or_hinder}
        metadata: {class: typed, given: [Marta rolls wits], examples: [dmitri help marta 9]}
  roll:
    data:
      - sentences:
          - "{character} [{secretly}] roll[s] [with|plus|on|for] [<their>] ({resonance}|{stat}) <extra*>"
          - "{character} make[s] a ({resonance}|{stat}) (roll|check) <extra*>"
          - "roll [plus] ({resonance}|{stat}) for {character} <extra*>"
          - "roll <whose> ({resonance}|{stat}) <extra*>"
          - "{character} (does|do) {human_activity} <extra*>"
        metadata:
          class: open
          topic: rolls
          to: roll with no move
          examples:
            - Marta rolls choleric
            - Marta rolls wits, plus one, rousing
            - Marta rolls demeanor for an ordinary human activity
      - sentences: ["roll [plus] ({resonance}|{stat}) <extra*>", "roll for {character} <extra*>"]
        metadata: {class: addressed, examples: [roll wits, roll for Marta]}
      - sentences: ["[{secretly}] {character} roll[s] <typed_extra*>"]
        metadata: {class: typed, examples: [marta roll wits 9, Marta rolls]}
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
  loose_dice:
    data:
      - sentences: ["roll [{number:count}|a] (d six[es]|die|dice|six sided (die|dice)) [<signed>] [{secretly}]"]
        metadata: {class: addressed, topic: rolls, to: roll loose dice, examples: [roll two d six]}
      - sentences: ["[roll] [{number:count}|{big_number:count}|a] d ({number:sides}|{big_number:sides}) [<signed>]"]
        metadata: {class: typed, examples: [3d6+1]}
      - sentences: ["roll the dice"]
        slots: {count: 2}
        metadata: {class: typed, examples: [roll the dice]}

lists:
  # What follows a name. House moves add their own.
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
      - {in: "(help|assist|aid)[s] [out]", out: {}}
      - {in: "(hinder[s]|interfere[s] with)", out: {hinder: true}}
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
  edge:
    values:
      - {in: "[with|at|has] [an] advantage", out: {advantage: true}}
      - {in: "[with|at|has] [a] disadvantage", out: {disadvantage: true}}
  manner:
    values:
      - {in: "(rousing [[the|his|her|their|my] blood]|[with [a]] rouse|rouses)", out: {rousing: true}}
      - {in: "(from|on|off) [an|a|the|some] (animal[s]|rat[s]|deer|pigeon[s])", out: {vessel: animal}}
      - {in: "(from|on|off) [a|the|some] ([blood] bag[s]|bagged blood)", out: {vessel: bag}}
      - {in: "(from|on|off) (a|the) (person|mortal|human|vessel)", out: {vessel: person}}
      - {in: "(against|resisting|to resist) fear", out: {against: fear}}
      - {in: "(against|resisting|to resist) frenzy", out: {against: Frenzy}}
      - {in: "(against|resisting|to resist) manipulation", out: {against: manipulation}}
      - {in: "(acting human|to pass as human)", out: {human: true}}
  doubles:
    values:
      - {in: "(double (six|sixes)|boxcars|two sixes)", out: 6}
      - {in: "(double (one|ones)|snake eyes|two ones)", out: 1}
      - {in: "double two[s]", out: 2}
      - {in: "double three[s]", out: 3}
      - {in: "double four[s]", out: 4}
      - {in: "double five[s]", out: 5}
  shorthand:
    values:
      - {in: animal, out: {vessel: animal}}
      - {in: "[blood] bag", out: {vessel: bag}}
      - {in: secret, out: {secret: true}}
  resource: {}

expansion_rules:
  rolls: "(roll[s]|use[s]|make[s]|does|do|cast[s])"
  feeling: "[with|using|feeling|on|as] {resonance} [resonance]"
  more_dice: "[and] [a] {number:dice+}"
  faces: "[a|an] {number:dice+} <more_dice*>"
  dice: "[and] [I|she|he|they|we] (rolled|got|rolling|dice [are]|the dice (are|say)|with) (<faces>|{doubles:double})"
  weapon: "(with|using) [a|an|<their>] ({number:weapon} harm [weapon]|weapon (of|that does) {number:weapon} harm)"
  addition: >-
    (<feeling>|[with|using|plus|on] {stat}|<dice>|{number:dice+} <more_dice> [<more_dice>]|[with|at] [a] <signed>|{edge}|{manner}|{secretly}|<weapon>|(by|with|through) {way:approach}|(for|doing) {human_activity}|crossing out [<their>|the] {resource})
  extra: "[and] <addition>"
  typed_extra: >-
    (<extra>|{number:dice+}|[rolled|and] {big_number:dice+}|rolled {below_zero:dice+}|{way:approach}|{shorthand}|(using|with|spending) [<their>|the] {resource}|[and] [I|she|he|they] roll[s] <faces>|(rolled|got|with) a (total|sum) of {number:dice+}|(she's|he's|they're|I'm) [feeling] {resonance}|[with] <signed> forward)
  check_extra: "({edge}|<dice>|{number:dice+}|{secretly})"
