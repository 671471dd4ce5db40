# Rolling: a move or a bare score, and all that can be added to it.
intents:
  move:
    data:
      - sentences:
          - "{character} [{secretly}] [tries to|attempts to|rolls to] {verb:move} <extra*>"
          - "{secretly} {character} {verb:move} <extra*>"
          - "{character} <feeling> {verb:move} <extra*>"
          - "{character} [{secretly}] <rolls> [a|an|for] {move} [roll|move|check] <extra*>"
          - "{character} [tries to|attempts to] {loose_verb:move} (<feeling>|<dice>) <extra*>"
          - "[{secretly}] roll [a|an] {move} [roll] for {character} <extra*>"
          - "roll <whose> {move} <extra*>"
        metadata:
          class: open
          expects: [<scores>]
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
          expects: [<scores>]
          examples: [Nyx sneaks, "feeds, choleric", Hunt for Dmitri, roll Stay Chill]
      - sentences:
          - "{character} {aid} <extra*>"
          - "roll {aid} {character:target} for {character} <extra*>"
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
        metadata: {class: typed, given: [Marta rolls wits], examples: [dmitri help marta 9]}
      - sentences:
          - "{group:character} [{secretly}] [tries to|attempts to] {together:move} <extra*>"
          - "{group:character} [{secretly}] <rolls> {together:move} <extra*>"
          - "[{secretly}] roll {together:move} for {group:character} <extra*>"
        metadata: {class: open, topic: rolls, to: roll as a group, examples: [the coterie saves face]}
      - sentences: ["[we|let's|everyone|everybody] [roll[s]] {together:move} <extra*>"]
        metadata: {class: addressed, examples: [we talk it out]}
      - sentences: ["{character} [{secretly}] <rolls> {feature:move} <extra*>"]
        metadata: {class: addressed, needs: book}
  roll:
    data:
      - sentences:
          - "{character} [{secretly}] roll[s] [with|plus|on|for] [<their>] ({side}|{stat}) <extra*>"
          - "{character} make[s] a ({side}|{stat}) (roll|check) <extra*>"
          - "roll [plus] ({side}|{stat}) for {character} <extra*>"
          - "roll <whose> ({side}|{stat}) <extra*>"
        metadata:
          class: open
          topic: rolls
          to: roll with no move
          examples:
            - Marta rolls choleric
            - Marta rolls wits, plus one, rousing
      - sentences: ["roll [plus] ({side}|{stat}) <extra*>", "roll for {character} <extra*>"]
        metadata: {class: addressed, examples: [roll wits, roll for Marta]}
      - sentences: ["[{secretly}] {character} roll[s] <typed_extra*>"]
        metadata: {class: typed, examples: [marta roll wits 9, Marta rolls]}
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
  edge:
    values:
      - {in: "[with|at|has] [an] advantage", out: {advantage: true}}
      - {in: "[with|at|has] [a] disadvantage", out: {disadvantage: true}}
  doubles:
    values:
      - {in: "(double (six|sixes)|boxcars|two sixes)", out: 6}
      - {in: "(double (one|ones)|snake eyes|two ones)", out: 1}
      - {in: "double two[s]", out: 2}
      - {in: "double three[s]", out: 3}
      - {in: "double four[s]", out: 4}
      - {in: "double five[s]", out: 5}

expansion_rules:
  rolls: "(roll[s]|use[s]|make[s]|does|do|cast[s])"
  # A pack may redefine `feeling`, `own_addition`, `own_tail` and `own_typed`.
  feeling: "[with|using|on|as] {side} [roll]"
  own_addition: "{nothing}"
  own_typed: "{nothing}"
  more_dice: "[and] [a] {number:dice+}"
  faces: "[a|an] {number:dice+} <more_dice*>"
  dice: "[and] [I|she|he|they|we] (rolled|got|rolling|dice [are]|the dice (are|say)|with) (<faces>|{doubles:double})"
  addition: >-
    (<feeling>|[with|using|plus|on] {stat}|<dice>|{number:dice+} <more_dice> [<more_dice>]|[with|at] [a] <signed>|{edge}|{manner}|<pierces>|{secretly}|(by|with|through) {way:approach}|(against|at|on) {character:target}|<own_addition>|<counting>)
  extra: "[and] <addition>"
  typed_extra: >-
    (<extra>|{number:dice+}|[rolled|and] {big_number:dice+}|rolled {below_zero:dice+}|{way:approach}|{shorthand}|[and] [I|she|he|they] roll[s] <faces>|(rolled|got|with) a (total|sum) of {number:dice+}|<own_typed>|[with] <signed> forward)
  check_extra: "({edge}|<dice>|{number:dice+}|{secretly})"
