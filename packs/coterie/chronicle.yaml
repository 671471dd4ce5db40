# How the commands of chronicle.toml are said.
intents:
  add_npc:
    data:
      - sentences: ["<new_foe> [called|named] {text:name} <trait*> <own_arms> <trait*>"]
        metadata: {class: addressed, examples: [add a foe called Cesar with a three harm machete]}
  arm:
    data:
      - sentences: ["{character} (has|carries|draws|is armed with) (a|an) ({number:weapon} harm (weapon|{arms})|{arms})"]
        metadata: &foe {class: addressed, given: [add a foe called Conrad with a knife], examples: [Conrad draws a pistol]}
  strike:
    data:
      - sentences: ["{character} (hits|strikes|shoots|stabs) {character:target} [<weapon>] [{no_armour}|<pierces>]"]
        metadata: {<<: *foe, topic: fights, to: deal a foe's weapon, examples: [Conrad hits Nyx]}
  set:
    data:
      - sentences: ["<set> <whose> harm (track to {number:value} [boxes]|boxes to {number:value} boxes)", "{character} has {number:value} harm boxes"]
        slots: {track: harm_boxes}
        metadata: {class: open, examples: [Marta has eight harm boxes]}
  stake:
    data:
      - sentences: ["{character} (is|gets|has been|'s) staked", "stake {character}"]
        metadata: {class: open, topic: fights, to: stake, examples: [Marta is staked]}
  unstake:
    data:
      - sentences:
          - "(unstake|un stake) {character}"
          - "{character} (is|gets) (unstaked|un staked|no longer staked)"
          - "(remove|pull [out]|take out) (the stake (from|out of) {character}|<whose> stake)"
        metadata: {class: open, topic: fights, to: pull the stake, given: [Marta is staked], examples: [unstake Marta]}
  revive:
    data:
      - sentences: ["(revive {character}|{character} is revived|wake {character} from torpor) [(with|for) {number:amount} [blood|hunger|boxes]]"]
        metadata: {class: open, topic: fights, to: wake from Torpor, given: [Marta takes six harm], examples: [revive Marta with two]}
  blood_surge:
    data:
      - sentences: ["{character} (blood surge[s]|(<rolls>|activate[s]) [a] blood surge) <check_extra*>"]
        metadata: {class: open, topic: chronicle, to: gain advantage from the Blood, examples: [Marta blood surges]}
  mend:
    data:
      - sentences: ["{character} mend[s] [herself|himself|themselves|themself|myself|<their> wounds] <check_extra*>"]
        metadata: {class: open, topic: chronicle, to: heal for a Hunger Check, given: [Marta takes two harm], examples: [Marta mends]}
  slumber:
    data:
      - sentences: ["{group:character} (sleep[s]|slumber[s]|(go|goes) to (sleep|bed))"]
        metadata: {class: open, topic: chronicle, to: end the night at dawn, examples: [the coterie sleeps]}
      - sentences: ["((everyone|everybody|we all) (sleep[s]|(go|goes) to (sleep|bed))|[the] dawn (comes|breaks)|it's dawn|the sun (rises|comes up))"]
        slots: {character: the coterie}
        metadata: {class: addressed, examples: [everyone sleeps]}
      - sentences: ["([the] sun ('s|is) (coming up|rising|up)|[the] sun comes up|it's dawn|dawn (comes|breaks)) [and|so] (everyone|everybody|you all) (sleep[s]|(go|goes) to (sleep|bed))"]
        slots: {character: the coterie}
        metadata: {class: open, examples: ["sun's coming up, everybody sleeps"]}
  choose:
    data:
      - sentences: ["{yes_or_no:yeses+} {yes_or_no:yeses+} [and] {yes_or_no:yeses+}"]
        metadata: {class: answer, topic: chronicle, to: answer the three reflections, given: [the coterie sleeps], examples: ["yes, no, yes"]}
  award:
    data:
      - sentences: ["(award|give) {group:character} {number:amount} <xp>", "{group:character} (is awarded|earn[s]|gain[s]|get[s]) {number:amount} <xp>"]
        metadata: {class: open, topic: chronicle, to: award XP for the night, examples: [award the coterie two XP]}
  buy_advanced:
    data:
      - sentences: ["{character} <buys> [the] advanced [move] <any_move>"]
        metadata: &buy
          class: open
          topic: chronicle
          to: spend XP on a move
          given: [Marta gains ten XP]
          examples: [Marta buys advanced Hunt]
  buy_stat:
    data:
      - sentences: ["{character} <buys> ((a|one|another) (point|dot) (of|in)|plus one) {stat}"]
        metadata: {<<: *buy, to: spend XP on a stat, examples: [Marta buys a point of wits]}
  buy_potency:
    data:
      - sentences: ["{character} <buys> [(a|one|another) (point|dot|level) (of|in)] blood potency"]
        metadata: {<<: *buy, topic: null, examples: [Marta buys a point of blood potency]}
  buy_power:
    data:
      - sentences: ["{character} <buys> [the power] {feature:move}"]
        metadata: {class: open, needs: book}
  buy_discipline:
    data:
      - sentences: ["{character} <buys> [the discipline|access to] {discipline}"]
        metadata: {class: open, needs: book}
  learn:
    data:
      - sentences: ["{character} (learn|unlock)[s] [the discipline] {discipline}"]
        metadata: {class: open, needs: book}
      - sentences: ["{character} (forget|unlearn)[s] {discipline}"]
        slots: {unlearn: true}
        metadata: {class: addressed, needs: book}
  owe:
    data:
      - sentences: ["<party> [now] owe[s] (<other> <a_debt>|<a_debt> to <other>) [<why>]"]
        metadata:
          class: open
          topic: chronicle
          to: record a Debt
          given: [add a foe called Conrad]
          examples: [Marta owes Conrad a debt for the alibi, Conrad owes Marta a debt]
      - sentences:
          - "<party> [now] owe[s] ({stranger:target} <a_debt>|<a_debt> to {stranger:target}) [<why>]"
          - "{stranger:character} [now] owe[s] (<other> <a_debt>|<a_debt> to <other>) [<why>]"
        metadata: {class: open, examples: [Marta owes the sheriff a debt, Ilse owes the coterie a debt]}
  invoke_debt:
    data:
      - sentences: ["<party> invoke[s] <their_debt> [<why>]"]
        metadata: &owed
          class: open
          topic: chronicle
          to: lean on a Debt
          given: [Conrad owes Marta a debt, Marta owes Conrad a debt]
          examples: [Marta invokes Conrad's debt]
  cash_debt:
    data:
      - sentences: ["<party> (cash[es]|call[s]) in <their_debt> [<why>]"]
        metadata: {<<: *owed, to: cash it in, examples: [Marta cashes in Conrad's debt]}
  refuse_debt:
    data:
      - sentences: ["<party> refuse[s] [to (pay|honour|honor)] <my_debt> [<why>]"]
        metadata: {<<: *owed, to: refuse it, examples: [Marta refuses her debt to Conrad]}
  settle_debt:
    data:
      - sentences:
          - "<party> (pay[s] [off|back]|repay[s]|settle[s]) <my_debt> [<why>]"
          - "(erase|clear|settle|remove) <party>['s] debt to <other> [<why>]"
        metadata: {<<: *owed, topic: null, examples: [Marta settles her debt to Conrad]}
  links:
    data:
      - sentences:
          - "who owes (<other> [a debt|debts]|who|whom|what [to (who|whom)])"
          - "(who|whom|what) (does|do) <party> owe"
          - "(does|do) <party> owe <other> [a debt|anything]"
          - "[<what_is>|list|read|show] [me] [the|all [the]] debts"
          - "[<what_is>|list|read|show] ({character:owner}|{group:owner})['s] debts"
        slots: {what: debt}
        metadata: {<<: *owed, class: addressed, to: hear the Debts, examples: [who owes Marta, who does Marta owe]}

lists:
  stranger: {wildcard: true, someone: true}
  yes_or_no: {values: [{in: "yes", out: true}, {in: "no", out: false}]}
  discipline: {}
  arms:
    values:
      - {in: "[broken] bottle", out: bottle}
      - {in: "[kitchen] knife", out: knife}
      - {in: "[baseball] bat", out: baseball bat}
      - {in: "[full] brick", out: brick}
      - {in: "(pistol|handgun|gun|small firearm)", out: pistol}
      - {in: "(SMG|S M G|submachine gun)", out: SMG}
      - {in: "(axe|ax)", out: axe}
      - {in: "(tire|tyre) iron", out: tire iron}
      - {in: "([assault] rifle|large firearm)", out: rifle}
      - {in: "(vehicle|car|truck|bus)", out: vehicle}
      - {in: "(supernatural|mythic) weapon", out: supernatural weapon}
      - {in: "[wooden] stake", out: stake}
      - {in: "(pocket knife|pocketknife)", out: pocket knife}
      - {in: "[pair of] scissors", out: scissors}
      - chair leg
      - {in: "[broken] broom handle", out: stake}
      - laptop
      - half brick
      - improvised weapon
      - box cutter
      - small blade
      - baton
      - revolver
      - sword
      - crowbar
      - scythe
      - shotgun
      - chainsaw
      - nail gun

expansion_rules:
  own_trait: "(a|an) ({number:weapon} harm (weapon|{arms})|{arms})"
  # A weapon that is on no list is free text, which only "with" or "and" can set off from the name.
  own_arms: "(with|and|armed with|carrying) (a|an) [{number:weapon} harm] {text:arms}"
  xp: "(XP|X P|experience [points])"
  buys: "(buy[s]|purchase[s])"
  party: "({character}|{group:character})"
  other: "({character:target}|{group:target})"
  a_debt: "(a|one|another) debt"
  why: "(for|over) {text:reason}"
  their_debt: "(<other>['s] debt|(the|a|<their>) debt (from|with|owed by|on) <other>|the debt [that] <other> owes [her|him|them|me])"
  my_debt: "((the|a|<their>) debt (to|with) <other>|<other>['s] debt)"
