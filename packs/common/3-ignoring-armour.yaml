intents:
  gain:
    data:
      - sentences: ["[the] {character} (take|suffer)[s] (<amount>|{big_number:amount}) [point[s] of] {harm:track} {no_armour}"]
        metadata: {class: open, topic: fights, to: get past armour, examples: ["Marta takes two harm, ignoring armour"]}
lists:
  no_armour: &no_armour
    values:
      - in: "((ignoring|ignores|through|bypassing|that ignores) [the|his|her|their|your] (armour|armor)|(armour|armor) piercing)"
        out: {ignoring_$armour: true}
  manner: *no_armour
parts:
  change_addition: ["[and] {no_armour}"]
