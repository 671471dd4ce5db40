# How this game is spoken, on top of grammars/. docs/reference/packs.md describes the syntax and the lists.
intents:
  move:
    data:
      - sentences: ["{character} (trigger[s]|go[es] for) [a] {move} <extra*>"]
        metadata: {class: open, examples: [Rook triggers Spout Lore]}
      - sentences:
          - "{character} {attack} [at|into] [the] {character:target} <extra*>"
        metadata:
          class: open
          topic: rolls
          to: attack a foe
          given: [add a foe called Grub]
          examples: [Rook hacks and slashes Grub]
      - sentences: ["{character} {toward} [the] {character:target} <extra*>"]
        metadata: {class: open, examples: [Rook defends Wren]}
      - sentences: ["{character} (defy|defies) [the] danger [(by|with|through|using) [<their>]] {way:approach} <extra*>"]
        slots: {move: defy_danger}
        metadata: {class: open, topic: rolls, to: say how a danger is met, examples: [Rook defies danger by powering through]}
      - sentences: ["{character} [<rolls>] (defy|defies) [the] danger [with|using|plus] [<their>] {stat} <extra*>"]
        slots: {move: defy_danger}
        metadata: {class: open, prime: true, topic: rolls, to: name the stat, examples: [Rook defies danger with Dex]}
  gain:
    data:
      - sentences: ["[the] {character} (take|suffer)[s] <damage> {harm:track}"]
        metadata: {class: open, prime: true, topic: sheets, to: take a hit, examples: [Rook takes five damage]}
      - sentences: ["[the] {character} (heal[s]|(is|get[s]) healed) [for|by] <damage> [<hp>]", "[the] {character} (recover|regain)[s] <damage> <hp>", "heal ({character} [for|by] <damage> [<hp>]|<damage> <hp> for {character})"]
        slots: {track: hp}
        metadata: {class: open, prime: true, topic: sheets, to: heal, given: [Rook takes nine damage], examples: [Rook heals three]}
  lose:
    data:
      - sentences: ["{character} (heal[s] (fully|to full|all [<their>] (<hp>|damage))|is fully healed)"]
        slots: {track: wounds, all: true}
        metadata: {class: open, given: [Rook takes nine damage], examples: [Rook heals fully]}
      - sentences: ["{character} (use|spend)[s] [up] [<amount>] (ammo|ammunition)"]
        slots: {track: ammo, spend: true}
        metadata: {class: open, topic: sheets, to: spend ammo, given: [Rook gains one ammo], examples: [Rook uses one ammo]}
  set:
    data:
      - sentences: ["<set> <whose> <track> (to|at) {big_number:value}"]
        metadata: {class: open, topic: characters, to: set the most HP, examples: [set Rook's max HP to twenty four]}
  set_damage:
    data:
      - sentences: ["<set> <whose> damage [die] to [a] {die} [<signed>]", "<whose> damage [die] is [a] {die} [<signed>]"]
        metadata: {class: open, topic: characters, to: set the damage die, examples: [set Rook's damage to d8 plus two]}
  deal_damage:
    data:
      - sentences:
          - "[the] {character} (deal|roll)[s] [<their>|for] damage [(to|against|on) [the] {character:target}] [{no_armour}|<pierces>]"
          - "[the] {character} deal[s] ({number:dealt}|{big_number:dealt}) damage (to|against|on) [the] {character:target} [{no_armour}|<pierces>]"
          - "[the] {character} deal[s] ({number:dealt}|{big_number:dealt}) damage [{no_armour}|<pierces>]"
          - "[the] {character} (deal[s]|does|roll[s]) (<damage_dice> [of|for] damage|[<their>] damage <more_damage>) [(to|against|on) [the] {character:target}] [{no_armour}|<pierces>]"
          - "roll damage for {character}"
        metadata: {class: open, topic: fights, to: roll damage alone, examples: [Rook deals damage, Rook deals four damage to Wren]}
      - sentences: ["[the] {character} (hits|strikes|stabs|bites) {character:target} [for ({number:dealt}|<damage_dice>) [damage]] [{no_armour}|<pierces>]"]
        metadata: {class: addressed, topic: fights, to: deal a foe's damage, given: [add a foe called Grub], examples: [Grub hits Rook]}
  take_dice:
    data:
      - sentences: ["[the] {character} (take|suffer)[s] <damage_dice> [of] damage [{no_armour}|<pierces>]"]
        slots: {track: wounds}
        metadata: {class: open, topic: fights, to: roll the damage that is taken, examples: [Rook takes d8 plus two damage]}
  gain_bond:
    data:
      - sentences: ["{character} (gain[s]|take[s]|get[s]|has|have|write[s]|form[s]|add[s]) (a|one|another) [new] bond with {character:target}"]
        metadata: {class: open, topic: sheets, to: add a Bond, examples: [Rook gains a bond with Wren]}
  lose_bond:
    data:
      - sentences: ["{character} (lose[s]|resolve[s]|erase[s]|end[s]) (a|one|the|<their>) bond with {character:target}"]
        metadata: {class: open, topic: sheets, to: end one, given: [Rook gains a bond with Wren], examples: [Rook resolves a bond with Wren]}
  ask:
    data:
      - sentences:
          - "{character} [(spend|use)[s] [a|one] hold (to|and|on|for)] {guard:question}"
          - "{character} [(spend|use)[s] [a|one] hold (to|and)] {opening:question} (to|for) {character:ally} [against [the] {character:target}]"
          - "{character} [(spend|use)[s] [a|one] hold (to|and)] {opens:question} [up] [the] {character:target} [up] (to|for) {character:ally}"
          - "{character} [(spend|use)[s] [a|one] hold (to|and)] {riposte:question} (at|against|on) [the] {character:target}"
          - "{character} (spend|use)[s] [a|one] hold on <question_numbers> (at|against) [the] {character:target}"
        metadata:
          class: open
          topic: lists
          to: spend Defend's Hold
          given: ["Rook defends, rolled ten"]
          examples: [Rook spends hold to halve the damage, Rook opens up the attacker for Wren]
      - sentences: ["{character} (spend|use)[s] [a|one] hold (to|and) (deal damage to|damage|hit) [the] {character:target}"]
        slots: {question: defend.4}
        metadata: {class: open, given: [add a foe called Grub, "Rook defends, rolled ten"], examples: [Rook spends hold to deal damage to Grub]}

lists:
  example_name: {values: [Rook, Wren]}
  # Said in any story, so these count unprompted only with dice.
  loose_verb:
    values:
      - {in: "(attack[s]|hack[s])", out: hack_and_slash}
      - {in: "shoot[s]", out: volley}
      - {in: "discern[s]", out: discern_realities}
  move:
    values:
      - {in: "hack [(and|n) slash]", out: hack_and_slash}
      - {in: defy, out: defy_danger}
      - {in: "(spout|lore)", out: spout_lore}
      - {in: discern, out: discern_realities}
      - {in: parlay, out: parley}
  doing:
    values:
      - {in: hacking and slashing, out: hack_and_slash}
      - {in: volleying, out: volley}
      - {in: defying danger, out: defy_danger}
      - {in: defending, out: defend}
      - {in: spouting lore, out: spout_lore}
      - {in: discerning realities, out: discern_realities}
      - {in: parleying, out: parley}
  attack:
    values:
      - {in: "(hack[s] (and|n) slash[es]|attack[s])", out: {move: hack_and_slash}}
      - {in: "(volley[s]|shoot[s])", out: {move: volley}}
  toward:
    values:
      - {in: "(defend[s]|stand[s] in (defense|defence) of)", out: {move: defend}}
      - {in: "(parley|parlay)[s] with", out: {move: parley}}
  aid:
    values:
      - {in: "(aid|help|assist)[s]", out: {move: aid_or_interfere}}
      - {in: "(interfere[s] [with]|hinder[s])", out: {move: aid_or_interfere, hinder: true}}
  aid_again:
    values:
      - {in: "(aid|help)[s]", out: {move: aid_or_interfere, hinder: false}}
      - {in: "(interfere|hinder)[s]", out: {move: aid_or_interfere, hinder: true}}
  half_a_move: {values: [{in: "(aid|interfere)", out: aid_or_interfere}]}
  way:
    values:
      - {in: "(power[s|ing] through|[brute] force)", out: power_through}
      - {in: "((get[s]|getting) out of the way|act[s|ing] fast|dodg(e|es|ing))", out: act_fast}
      - {in: "(endures|enduring|endurance)", out: endure}
      - {in: "(think[s|ing] (quickly|fast)|quick thinking)", out: think_quickly}
      - {in: "([mental] fortitude|willpower|holding firm)", out: hold_firm}
      - {in: "[charm and] social grace", out: charm}
  guard:
    values:
      - {in: "redirect[s] (the|an) attack", out: defend.1}
      - {in: "halve[s] the (damage|effect|attack)", out: defend.2}
      - {in: "open[s] up the attacker", out: defend.3}
  opening: {values: [{in: "open[s] (up the attacker|(them|him|her|it|the attacker) up)", out: defend.3}]}
  opens: {values: [{in: "open[s]", out: defend.3}]}
  riposte: {values: [{in: "(strike|hit)[s] back", out: defend.4}]}
  harm: {values: [{in: "[(hit point[s]|HP) of] damage", out: wounds}]}
  taken:
    values:
      - {in: "(HP|H P|hit point[s])", out: wounds}
      - {in: "(XP|X P|experience [point[s]])", out: xp}
      - {in: "(ammo|ammunition)", out: ammo}
      - {in: "(coin[s]|gold)", out: coin}
      - {in: "ration[s]", out: rations}
  whole: {values: [{in: wounds, out: wounds}]}
  shorthand: {values: [{in: secret, out: {secret: true}}]}
  die:
    values:
      - {in: d four, out: d4}
      - {in: d six, out: d6}
      - {in: d eight, out: d8}
      - {in: d ten, out: d10}
      - {in: d twelve, out: d12}
  people: {values: [{in: "(adventurer|hero)", out: {}}]}
  feeling_word: {values: [{in: "(hurt|injured|healthy)", out: {track: hp}}]}
  superlative:
    values:
      - {in: "((most|worst) (hurt|injured|wounded)|weakest)", out: {track: hp, end: least}}
      - {in: "(healthiest|least hurt)", out: {track: hp, end: most}}
      - {in: dying, out: {what: dying}}
  any_of: {values: [{in: "[any] hold", out: {track: hold, end: any}}, {in: "[any] ammo", out: {track: ammo, end: any}}]}
  tag: {values: [{in: "damage [die]", out: damage}]}

expansion_rules:
  damage: "(<amount>|{big_number:amount}) [more|point[s] of]"
  damage_dice: "[a|{number:count}] {die} [<more_damage>]"
  more_damage: "(<signed> [plus [a|one] {die:and_die}]|plus [a|one] {die:and_die} [<signed>])"
  own_trait: "[a] {die:damage} (plus {number:damage_bonus}|{below_zero:damage_bonus}) [damage]"
  taken_track: "({harm:track}|{taken:track})"
  hp: "(HP|H P|hit point[s]|health)"
  own_addition: "((for|dealing) {number:dealt} damage|(against|at|on) the {character:target})"

priming:
  always: >-
    <wake>. Players: {character}. Stats: {stat}, Dex, Con. HP, XP, armor. Moves: hacks and slashes, volleys, defends,
    parleys. Go ahead and roll defy danger for me. I need you to spout lore or discern realities. You take two damage.
  favoured: >-
    hacks and slashes, volleys, defies danger, defends, spouts lore, discerns realities, parleys, aids, interferes,
    damage, HP, XP, armor, ammo, Bond, Dex, Con.
