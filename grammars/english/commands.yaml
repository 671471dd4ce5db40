# The hearts of commands, and what may stand before and after them. words.yaml explains the notation.
#
# `form` says what leads up to a heart: a `verb` has the character as its subject, an `order` is the speaker's
# own doing, a `noun` has no verb, and a `whole` needs nothing. A `blow` has any subject at all.
# `needs` is what else the line must have: `support` (talk of dice, or nothing but the command),
# `evidence` (something added to the roll; the wake word will do instead), `proof` (the same, and it will not),
# `dice`, a `recipient`, or an `echo` (a command before it, whose track it shares).
rules:
  helping: >-
    ({adverb}|will|must|can|shall|[{be}] going to|(have|has|s) got to|got to|(have|need|get) to|end up|(had|would) better|
    go ahead and|go ahead|go on and|try (to|and)|attempt to|{be}|do|come on and|feel free to|step (up|in|forward) to)
  sort: "({sort})"
  openers: "({aside}|{vocative})"
  lists: "([and] [also] {pick})"
  more_faces: "([and] [a|an] {face:dice+})"

patterns:
  adverb: once again|also|just|now|then|both|all|each|please|still|definitely|really|actually|quickly|immediately|first|only|finally|instantly|absolutely|carefully|quietly|totally|therefore
  wanting: >-
    [I|we] [{adverb}] [will|am going to|are going to|would|do] [{adverb}] (need|require)|
    [(this|here) (is|s) where] (I|we) [{adverb}] [will|shall|must|am going to|are going to] (want|have to ask|ask|need to ask)|(I|we) would [{adverb}] (like|love)

  # "I need Ann, who is in front, to roll."
  breaks_off: "{wanting} {who} {edge} (who|as|since|because|while|being|seeing|given)"
  resumes: "{edge} to ({rolling}|make|give|go ahead|please)"

  # What leads up to each form.
  to_verb:
    - "[{who:subject}] <helping*>"
    - {say: "[{who:subject}] should [{adverb}] (need|have) to", sure: true}
    - {say: "[{who:subject}] would [{adverb}] (need|have) to", sure: true, doubtful: true}
    - {say: "{wanting} [{adverb}] {who:subject} <openers*> [{adverb}] to <helping*>", sure: true}
    - {say: "(I|we) [will|must|am going to] ask that {who:subject} <helping*>", request: true}
    - {say: "[(I|we) (will|am going to|are going to|would like to)|let's|(can|could) (I|we) [please|just]] (have|let|get|make) {who:subject} [to] <helping*>", request: true}
    - {say: "[{who}] (can|could|would|will) {you:subject} [like to|mind|be so kind as to] <helping*>", request: true}
    - {say: "(what|all) {wanting} {who:subject} to do [now|here] is [to] <helping*>", request: true}
    - {say: "(that|this|which|it) <helping*> (force|require) {who:subject} to <helping*>", sure: true, rolls: true}
    - {say: "(can|could) {all:subject} <helping*>|(can|could|would) {who:subject} please <helping*>", request: true}
    - {say: "(why do not|how about|what about|what say|if) {you:subject} [could|would] <helping*>|why not", request: true}
    - {say: "if {who:subject} (could|would) [be so (kind|good) as to] <helping*>", request: true, rolls: true}
    - {say: "{who:subject} {edge} who (need|have|must) [to] <helping*>", sure: true, rolls: true}
    - {say: "{you:subject} (are going to|will) want to <helping*>", sure: true, rolls: true}
    - {say: "[do|would] [{you:subject}] mind|[[do] {you:subject}] care to|(this|that|here) (is|s) where {who:subject}", request: true, rolls: true}
    - {say: "[{who:subject}] {edge} want to", request: true, rolls: true}
    - {say: "(can|could|would|will) {who:subject}", request: true, for_me: true}
    - {say: "{who:subject} should", for_me: true}
    - {say: "[do] {you:subject} want to <helping*>", request: true, rolls: true}
    - {say: "{who:subject} (want|would like|decide|choose) to <helping*>", rolls: true}
    - {say: "{you:subject} (should|may) <helping*>", rolls: true}
    - {say: "[it's] time (for {who:subject} to|to)|let's [{adverb}|go ahead and]|let's see {who:subject}", sure: true}
  to_order:
    - "[I|we|you|let's|let me|that|this|which|it] <helping*>"
    - {say: "(can|could|would|will) (you|we) <helping*>|{wanting} [you] to <helping*>|why do not (you|we)", request: true}
    - {say: "[(can|could) you] (tell|remind|give|read) (me|us)|{wanting} [a|an|the|to (hear|know)]", request: true, enquiry: true}
  to_noun:
    - "[{article}]"
    - say: >-
        (that|this|it|which|this one|that one) <helping*> [would [{adverb}] be] [{adverb}] [worth] [{article}]|
        [that|this|it] [{adverb}] (sound|look|feel|seem) [to me] like [{article}]|
        (I|we|let's) [will|would|am going to|are going to] (call|make|count|say) (that|this|it) [as|s] [{article}]
      states: true
    - say: >-
        {wanting} [to (see|get|have|hear)] [{article}]|{wanting} {who:subject} for [{article}]|
        [I|we] <helping*> (call|ask) for [{article}]|(that|this|it|which) <helping*> (call for|require|need|take|deserve|warrant|earn|trigger|mean|cost) [{who:subject}] [{article}]|
        [it's] time for [{article}]|(I|we) will (take|have|get|allow) [{article}]|
        (I|we) [will|am going to] (give|allow|grant) {who:subject} [{article}]|
        (let's|let me) [go ahead and] (see|have|get|do|try|go with|start with|hear) [{article}]|{who:subject} (owe (me|us)|(have|s) [just] earned [yourself|himself|herself]) [{article}]
      sure: true
    - say: >-
        (can|could|may|might) (I|we) [please|just|also] (get|have|see|(trouble|ask|bother) {who:subject} for) [{article}]|(how|what) about {article}|
        why do not we (get|have|do|see) [{article}]|if I could (get|have) [{article}]|
        (what|all) {wanting} [from [you] {who:subject}] [now|here] is {article}
      request: true
  to_whole: "[{edge}]"
  article: a|an|the|that|your|his|her|their|some|one|{again}
  again: {say: "another|one more|a (second|third|new|fresh)|an (additional|extra)|one last|one final", again: true}
  only_able: can|must|should|may|better|{lacks}|want to|would like to
  for_us: (give|for|roll|make) (me|us)|please|(fix|change|update|correct) (that|it)
  does_not: (does|can) not
  wishes: (want|like) to
  lacks: (have|need|got) to
  earning: cost|earn|earned|deserve|mean|give|grant|warrant
  acts: "{subject_pronoun}|it|nobody|someone|{person}|{who}|{determiner}"
  opening: "<openers*>"
  vocative: "[you] {who}"
  an_order: "{rolling}|make|give|{gaining}|you"
  ordered: "{rolled}|{roll_word}|{track}"
  # Before a name, these leave it the one who is spoken to.
  hails: "{edge}|{aside}|you|both|(would|will) be|that's|that is|it's|which is|(for|to|with) you|including|namely|(start|begin|starting) with|{courtesy}"

  # Where a command may have been cut off by a pause.
  dangles: a|an|the|to|for|from|with|and|but|of|at|on|by|plus|minus|me|your|another|both|except|sorry|I mean|{slip} {slip}
  begun: >-
    {wanting} [{who}] [to] [make|{rolling}] [{article}]|[{who}] [go ahead and] (make|{rolling}|give (me|us)) [me] [{article}]|
    go ahead [and]|(can|could|may) (I|we) (get|have) [{article}]|{who} <helping*> (take|gain|mark|suffer|heal|lose|get) [{amount}]|
    {name} ([{be}] going to|(have|need) to|s)|{name} you|{name} s {track} [go|is] [up|down]|(everyone|everybody) [{but_not}]|
    (that|it) (s|is|will be|s going to be) {number}

  # Rolls.
  rolling: roll|throw|toss|chuck
  roll_word: roll|check|save|saving throw|test|throw|move|attempt|dice
  sort: quick|straight|flat|simple|plain|basic|little|(nice|good|big) (old|little)|cheeky|general|raw|regular|normal|standard|group|fast|straight up|proper|wee|sneaky|swift|speedy|fresh|single|contested|{addition}|{hidden}
  hidden: {say: secret|hidden|private|blind, secret: true}
  rolled: "{move}|{score}|{check}"
  roll_thing: "<sort*> {rolled} [{score}] [{roll_word}]"
  the_dice: (the|them|those|some|your) (dice|bones)|two d six|two dice|it
  a_roll: "[{article}] {roll_thing}"
  roll:
    - {say: "{rolling} [me|us] [up|out] [for me] [for|on|with|plus|using] {a_roll}", form: verb}
    - {say: "{rolling} [{the_dice}] [for me] (to|and) [try (to|and)] ({verb}|{loose_verb}|{move}|{aiding})", form: verb}
    - {say: "{rolling} {the_dice} (for|on|with|plus|as|using|and add) {a_roll}", form: verb}
    - {say: "(two d six|two dice) (plus|and add) {a_roll}", form: noun}
    - {say: "(give|get|show|hit) (me|us) [with] ((a|an|{again}) {roll_thing}|[{article}] <sort*> ({move}|{check}|{score_roll}) [{roll_word}])", form: verb}
    - {say: "give (me|us) {score}", form: verb, needs: evidence}
    - {say: "(make|do|attempt|try|take) [me|us] [{article}] <sort*> ({rolled} [{score}] {roll_word}|{check})", form: verb}
    - {say: "(have|take) a (go|crack|stab|shot|swing) at [a|an] <sort*> {move} [{roll_word}]", form: verb, needs: support}
    - {say: "(make|do|attempt) [me|us] (a|an|{again}) {roll_thing}|(make|do) your {move}", form: verb}
    - {say: "(make|do|give me) {article} {roll_word} (for|to|on|with|of|using) ({a_roll}|{verb})", form: verb}
    - {say: "({rolling} [to|for|a]|(make|give me) a) {aid} [roll|check] [(for|on|against) {who:target}]", form: verb}
    - {say: "{rolling} [for|your] {checked}|check [for] {possessive} {checked}", form: verb}
    - {say: "test [your] {score}", form: verb}
    - {say: "{who:character} s <sort*> ({rolled} {roll_word}|{check}) {edge} please", form: whole}
    - {say: "{result} (for|on) {who:character} s {roll_thing}|{result} for {who:character} on [{possessive}|the] {roll_thing}", form: noun}
    - {say: "{who:character} s {roll_thing} (come up|came up|land on|landed on|is) {result}|(I|we) (rolled|got) {result} for {who:character} s {roll_thing}", form: whole}
    - {say: "{rolling} {who:character} [s|a|an] {roll_thing}", form: order}
    - {say: "(do|have|get|see) {who:character} s <sort*> ({rolled} {roll_word}|{check})", form: order, needs: support}
    - {say: "give {who:character} (a|an|{again}) <sort*> ({rolled} {roll_word}|{check})", form: order}
    - {say: "(use|cast|activate|trigger|try|invoke|attempt|go [in] for|(turn|switch|put|fire) (on|up)|pop) [{article}] <sort*> {move} [{roll_word}]", form: verb, tells: true}
    - {say: "[{manner_verb}] ({verb}|{aiding})", form: verb, tells: true}
    - {say: "[{manner_verb}] {loose_verb}", form: verb, tells: true, needs: evidence}
    - {say: "(rolled|got|have|roll|scored|threw) {result} (on|for|to) ({a_roll}|{verb})", form: verb}
    - {say: "{group} <helping*> [roll|make|use|try] [to|a] {together} [roll]|{rolling} [a] {together} [roll] for {group}", form: whole}
    - {say: "<sort*> ({rolled} [{score}] {roll_word}|{check})", form: noun}
    - {say: "{roll_word} (for|to|of) ({move}|{verb})", form: noun, needs: support}
    - {say: "<sort*> {move}", form: noun, needs: support}
    - {say: "{score}", form: noun, needs: dice}
  aiding: "{aid} {who:target} [s roll|out]"
  of_dice: roll|dice|die|rolled|d six
  of_rolling: "{of_dice}|check|move|give me"
  an_order_to_roll: "{rolling}|make|give|need|do|get|have|another|also|then|now"
  reporting: rolled|got|roll|total|dice|that's a|that's an
  a_thing_after: "[for|up] {determiner}"
  another_sense: (lie|lies|lying) (on|down|low|in|there|still|back|awake|flat|dying|bleeding|beside|under|across|next)
  anything_but: anything (but|except)
  recalls: last (time|week|session|episode|night|game)|previously|recap
  how_many: how (many|much|old|long|far|big|tall|high|deep|bad)|what (time|level|page|floor|year|number|day)|what (s|is) {possessive} ({track}|{score})|(is|are) (it|there|that|they) {number} {word}
  several_rolls: anyone|anybody|whoever|each|you guys|(make|give me|roll) {rolled} (rolls|checks)
  a_third_party: "[{aside}] (he|she|they|{someone}) [s|is|are] [going to|will|has to|have to] (make|roll|try|attempt|use)"
  signed_number: "plus {number:plus} {after_number}|{negative:plus} {after_number}"
  roll_it: "{rolling} (it|that|for it|them|those|away|the dice|{edge})|(those|the|some|your) dice|go ahead and roll"
  this_once: "{article}|first|here|too|for me|please|now"
  all_round: all (round|around)
  score_roll: "{score} {roll_word}"
  got: got|get|have|pass|is|are|am|s
  in_the_past: was|were|had|that time|earlier|ago|last|once|remember
  for_move: "(to|for|on|as) [try to] [{article}] ({verb}|{move}) [{roll_word}]"
  roller: "(for|from|out of) {who:for}"
  repeated: {say: "again|once more|one more time|a second time", again: true}
  aim_link: on|at|against|with|to|of|from|toward|towards

  face: "{small:value}"
  double:
    - {say: "snake eyes|double (one|ace)|[a] pair of ones|two ones", dice: [1, 1]}
    - {say: "double two|[a] pair of twos|two twos", dice: [2, 2]}
    - {say: "double three|[a] pair of threes|two threes", dice: [3, 3]}
    - {say: "double four|[a] pair of fours|two fours", dice: [4, 4]}
    - {say: "double five|[a] pair of fives|two fives", dice: [5, 5]}
    - {say: "box cars|boxcars|double six|[a] pair of sixes|two sixes", dice: [6, 6]}
  faces: "[a|an] {face:dice+} [and] [a|an] {face:dice+} <more_faces*>|[a] {double}"
  result: "{faces}|[a|an] [natural|total of|sum of|grand total of|flat] {number:dice+} [and [a|an] {number:dice+}]"
  came_up: >-
    rolled|got|threw|roll|get|throw|came up [with]|come up [with]|landed on|
    [the|my|her|his|their] (dice|die) (say|are|is|s|show|came up|come up|read|were|was|gave me|landed on)|
    [for] [a|the] total (of|is)|total
  dice:
    - "{came_up} [{adverb}] {result} [on the (dice|die)|total|in total|altogether] {after_number}"
    - "{result} (on the (dice|die)|total|in total|altogether|showing|before (modifier|bonus|{possessive} {word}))"
    - "[with|have|that's|it's|is] {faces} {after_number}"
  lone_dice: "{edge} [that's|it's|with|that is|it is] [a|an] [natural] {number:dice+} {edge}|(is|s) (a|an) {number:dice+} {edge}"
  after_number: "{edge}|{ahead}"
  number_ends: "{joins}|{aside}|{addition}|{close}|{plus}|{who}|{subject_word}|because|cause|since|for|from|with|on|again|{courtesy}"
  plus:
    - "[with|at|take|add|get|have] [a|an] (plus {number:plus}|{negative:plus}) [bonus|penalty|modifier] [to (it|that|the roll)] {after_number}"
    - "(add|adding) [a|an] [extra|another] {number:plus} [to (it|that|the roll)] {after_number}|with an extra {number:plus} {after_number}|[with] a {number:plus} point bonus|[with] a bonus of {number:plus}"
    - "(subtract|take away|take off|knock off|deduct) {less:plus} {after_number}|(take|knock) {less:plus} off|[with] a penalty of {less:plus}|[with|take|at] a {less:plus} point penalty"
  further: >-
    (with|using|use|plus|add|off|on) [your|his|her|their] {score} {after_number}|
    (it's|that's|from|on|off) (a|an|the|some) [{word}] {prey} {edge}
  stray_number: "({edge}|a|an|extra|and) {number} ({edge}|before|after|showing|total)"
  aims_for: need|beat|want|for|least|than
  meanwhile: "while {name} ({verb} ({edge}|{extra})|(get|take|gain|mark|lose) ({signed}|{number}))"
  signed: "plus {number}|{negative}|penalty|bonus"
  a_note: "{joins} (note [down] that|(make|take|add) a note)"
  garbled: (with|at) this advantage
  kept_secret: {say: "{edge} secret {edge}|(keep|make) (it|that|this) [one] [a] secret|secret {roll_word}|(it's|that's) [a] secret {edge}", secret: true}
  extra: "{addition}|{dice}|{plus}|{repeated}|{kept_secret}"

  # Changes to a sheet.
  amount:
    - "[a|an|another|the|those] [extra|additional|further|full|whole|solid] [plus] {number:amount} [more|extra|additional|further]"
    - {say: "(a|an|another) [extra|additional|single|more]", amount: 1}
    - "a [grand] total of {number:amount}"
    - {say: "a couple [of]|a couple more", amount: 2}
  of_track: "[(point|box|level|dot|tick|pip) of] [{possessive}|that|those|the] {track} [point|box]"
  some: "{amount} [of] {of_track}"
  whose: "({who:character} [s]|the)"
  value: "{number:value}|{negative:value}|{nothing}"
  nothing: {say: "nothing|none|nil", value: 0}
  gaining: take|gain|mark|get|suffer|earn|add|receive|eat|pick up|rack up|tick [off]|note|write|put|score|collect|cop|soak [up]|fill [in]|picked up|incur|sustain|bank|(mark|write|put|jot|note|chalk) (down|up|off)|grab|taken|earned|gained
  losing: lose|clear|remove|erase|drop|shed|slake|(rub|cross|scratch|wipe) (out|off)|(take|knock|shave|work|burn) off|get rid of|wipe|subtract|reduce|lower|take away|untick|unmark
  healing: heal [up|back]|recover|mend|regain|regenerate|get back|restore|shrug off|patch up
  raising: raise|increase|bump|up|push|tick|move|crank|kick|boost|put|bring|take|knock
  lowering: lower|reduce|decrease|drop|cut
  rising: "[s|is|are] (go|tick|move|creep|shoot|jump|bump) up|[s|is] (rise|increase|climb|jump|spike)|(s|is|are) up"
  falling: "[s|is|are] (go|tick|come|move) [back] down|[s|is] (drop|fall|decrease|sink|dip|slip) [back|down]|(s|is|are) down"
  setting: set|put|change|bring|move|take|bump|drop|raise|lower|reduce|increase|knock|reset|push|leave|start|make|mark|have
  at: "[now|back|all the way|right|straight] [up|down] (at|to|on)"
  striking: hit|strike|stab|shoot|slash|cut|bite|claw|punch|kick|burn|clip|smack|slam|nail|tag|graze|whack|wound|hurt|smash|rake|club|blast|zap|slice|bash|maul|clock
  onto: "(to|for|on|onto|against|at) {who:character} [s (sheet|track)]"
  off_of: "(from|off|off of|for|on) {who:character} [s (sheet|track)]"
  # To take a thing "for", "on" or "from" someone is to gain it.
  away_from: "(off|off of|away from) {who:character} [s (sheet|track)]|from {who:character} s (sheet|track)"
  change:
    - {say: "{gaining} [yourself|yourselves|himself|herself|themselves] {some}", intent: gain, form: verb}
    - {say: "give (yourself|yourselves) {some}|have (a|an|another) {reward}", intent: gain, form: verb}
    - {say: "have {amount} {reward}|(s|have) (earned|got) (yourself|himself|herself) {some}|(s|have) earned {some}", intent: gain, form: verb}
    - {say: "(mark|gain) {track}", intent: gain, form: verb, amount: 1}
    - {say: "(take|suffer) [another] {number:amount} [more] [point] {wound}", intent: gain, form: verb, bare: true, needs: echo}
    - {say: "(get|gain|mark|earn) {number:amount}", intent: gain, form: verb, bare: true, needs: echo}
    - {say: "(dock|cost) {who:character} {amount} [point of] {virtue}", intent: lose, form: order}
    - {say: "(give|award|hand|grant|deal|cost|earn|get|net) {who:character} {some}", intent: gain, form: order}
    - {say: "(add|mark|put|give|award|apply|stick|slap|throw|pop|drop|chalk up|(mark|put|write) down) {some} [down] {onto}", intent: gain, form: order}
    - {say: "(mark|put) {who:character} down for {some}", intent: gain, form: order}
    - {say: "add {amount} [point] to {whose} {track}", intent: gain, form: order}
    - {say: "{raising} {whose} {track} [up] [by] {amount} [point]", intent: gain, form: order}
    - {say: "(raise|increase|bump) {whose} {track} [up]", intent: gain, form: order, amount: 1}
    - {say: "[{whose}] {track} [{adverb}] {rising} [[by] {amount} [point|notch]]", intent: gain, form: whole}
    - {say: "(go|tick|move|be|s|is|are) up [by] {some}|go up [by] {amount} (in|on) {track}", intent: gain, form: verb}
    - {say: "{some} [each|apiece] [go|coming] [{onto}]", intent: gain, form: noun, needs: recipient}
    - {say: "{who:character} {number:amount} {edge}", intent: gain, form: whole, needs: echo}
    - {say: "{number:amount} [each] {onto}", intent: gain, form: noun, bare: true, needs: echo}
    - {say: "{striking} [into] {victim} [{place}] for {amount} [point of] {wound}", intent: gain, form: blow, bare: true}
    - {say: "({striking}|get|catch) [into] {victim} [{place}] for {some}", intent: gain, form: blow}
    - {say: "({be}|get) (hit|shot|stabbed|cut|burned|burnt|bitten|struck|clipped) [by {determiner} {word}] for {amount} [point of] ({wound}|{of_track})", intent: gain, form: verb, bare: true}
    - {say: "take another (one|{number:amount})", intent: gain, form: verb, bare: true, needs: echo}
    - {say: "zero [out] {whose} {track}", intent: set, form: order, value: 0}
    - {say: "{amount} of {who:character} s {hurt} (heal|close|clear|go away)", intent: lose, form: whole}
    - {say: "{be} (fully|completely|all) healed [up] {all_wounds}|heal [up] (fully|completely|to full) {all_wounds}", intent: lose, form: verb, all: true}
    - {say: "{whose} next roll (get|have|is at|s at) [a] {bonus}", intent: bonus, form: whole}
    - {say: "(put|add|slap|mark|stick) [the|a] condition {text:condition} {onto}", intent: gain_condition, form: order}
    - {say: "([a] new|add a [new]) condition (for|to) {who:character} {text:condition}", intent: gain_condition, form: whole}
    - {say: "([a] new|add a [new]) resource (for|to) {who:character} {text:resource}", intent: gain_resource, form: whole}
    - {say: "(cross|scratch|rub|strike) (off|out) {condition}", intent: lose_condition, form: verb}
    - {say: "{whose} {resource} (is|s) (spent|used up|burned|burnt|crossed (out|off))", intent: cross_out, form: whole}
    - {say: "(earn|net|win) {who:character} {some}", intent: gain, form: blow}
    - {say: "(cost|dock) {who:character} {amount} [point of] {virtue}", intent: lose, form: blow}
    - {say: "{track} (for|to) {who:character} {edge} {number:amount} (each|apiece)", intent: gain, form: noun}
    - {say: "{reward} [each] (for|to) {who:character}", intent: gain, form: noun, amount: 1}
    - {say: "{track} up [by] {amount}", intent: gain, form: whole}
    - {say: "{track} down [by] {amount}", intent: lose, form: whole}
    - {say: "{be} healed [for|of|by] {amount} [point of] {wound}|get {amount} [of] [{possessive}|that|the] {hurt} back", intent: lose, form: verb}
    - {say: "(deal|do|inflict|cause) ({some}|{number:amount} {wound}) {onto}|(deal|do) {who:character} {some}", intent: gain, form: blow}
    - {say: "(deal|inflict|do) {some}", intent: gain, form: blow}
    - {say: "{losing} {some}", intent: lose, form: verb}
    - {say: "{healing} {amount} [of] [(point|box|level) of] [{possessive}|that|the] {hurt} [back]|get {amount} [point of] {hurt} back", intent: lose, form: verb}
    - {say: "(heal|mend) [up] [for] {number:amount} [point|box] [of (those|them|that|it)] {wound}", intent: lose, form: verb, bare: true}
    - {say: "(go|tick|come|be|s|is|are) down [by] {some}|(take|knock|rub|cross) {some} (off|out|away)", intent: lose, form: verb}
    - {say: "(spend|burn|pay|cash in) {amount} [of] [{possessive}] {reward}", intent: lose, form: verb, spend: true}
    - {say: "(take|knock|shave) {some} {away_from}|{losing} {some} {off_of}", intent: lose, form: order}
    - {say: "({losing}|take|knock|shave) {amount} [point] (from|off|of|off of) {who:character} [s] {track}", intent: lose, form: order}
    - {say: "heal {who:character} [for|of|by] {amount} [point of] ({wound}|{hurt})|heal {amount} {hurt} {off_of}", intent: lose, form: blow}
    - {say: "{lowering} {whose} {track} [down] [[by] {amount} [point]]|(knock|bring|take|move|tick|bump) {whose} {track} down [by] {amount}", intent: lose, form: order}
    - {say: "[{whose}] {track} [{adverb}] {falling} [[by] {amount} [point|notch]]", intent: lose, form: whole}
    - {say: "({amount} less {track}|minus {amount} {track}) [{onto}]", intent: lose, form: noun, needs: recipient}
    - {say: "({losing}|{healing}) (all|the rest) [of] [{possessive}|the|that|those] {all_of}|(clear|erase|wipe) {possessive} {all_of}", intent: lose, form: verb, all: true}
    - {say: "(clear|wipe|erase|heal|remove|get rid of) [out|off|away] [all [of]] {who:character} s {all_of}", intent: lose, form: order, all: true}
    - {say: "({be}|go|drop|fall|rise|climb|jump|move|sit|end up|start [tonight|the (night|session)|off|out]|wake up|come) [{adverb}] {at} ({track} [of] {value}|{value} {of_track})", intent: set, form: verb}
    - {say: "({be}|hit|reach) [now] {track} {value}|(have|s got|have got) {value} {track} now|now (have|s got) {value} {track}", intent: set, form: verb}
    - {say: "{setting} {who:character} {at} ({track} [of] {value}|{value} {of_track})", intent: set, form: order}
    - {say: "{setting} {whose} {track} {at} {value}|(make|call) {whose} {track} [a] {value}", intent: set, form: order}
    - {say: "set {track} {at} {value}", intent: set, form: verb}
    - {say: "[{whose}] {track} <helping*> ({be}|go|hit|reach|become|sit|reset|{rising}|{falling}) [now] [{at}] [a] {value} [for {who:character}]", intent: set, form: whole}
    - {say: "{track} [{at}] {value} (for|on) {who:character}", intent: set, form: noun}
    - {say: "{level} [[up|down] to] {value} {edge}", intent: set, form: noun}
    - {say: "({be}|go|drop) {at} {value} {edge}", intent: set, form: verb, needs: echo}
    - {say: "[{whose}] {track} (go|move|drop|rise|fall) [up|down] from {number:was} [up|down] to {value} [for {who:character}]", intent: set, form: whole}
    - {say: "(go|move|drop) from ({number:was} [up|down] to {value} {track}|{number:was} {track} [up|down] to {value})", intent: set, form: verb}
    - {say: "{healing} {amount} [point of] {virtue}|get {amount} {virtue} back|deserve {amount} {reward}|(award|give) (himself|herself|themselves) {some}", intent: gain, form: verb}
    - {say: "[{amount}] {reward} {all_round}", intent: gain, form: noun}
    - {say: "[all [of]] {whose} {all_of} (are|is|s) [all] (gone|cleared|wiped|healed)", intent: lose, form: whole, all: true}
    - {say: "(get|have) [{possessive}|the] {resource} back", intent: restore_resource, form: verb}
    - {say: "(take|get|gain|have|carry|hold on to|bank|receive|[s|have] got|{be} (at|on)|mark|add|keep|suffer|give yourself|earn|earned) [a|an|that] {boon}", intent: bonus, form: verb}
    - {say: "(give|grant|hand|award|earn|put) {who:character} [at|on] [a|an] {boon}", intent: bonus, form: order}
    - {say: "{boon} [each] [{onto}]", intent: bonus, form: noun, needs: recipient}
    - {say: "{whose} {clearable} ((is|s|are) (gone|over|done|finished|used up)|wear off|go away|end|run out|expire)", intent: clear, form: whole}
    - {say: "({losing}|end|no longer have) [{possessive}|the|that] [{bonus:was}] {clearable}", intent: clear, form: verb}
    - {say: "({losing}|end|cancel) {who:character} s [{bonus:was}] {clearable}|{losing} [the|that] [{bonus:was}] {clearable} {off_of}|take [the|that] [{bonus:was}] {clearable} {away_from}", intent: clear, form: order}
    - {say: "({losing}|shake off|{be} (no longer|not|rid of|free of|over)|stop being|no longer have|take off) [the|that|{possessive}|being] [condition] {condition} [condition] [any more|anymore]", intent: lose_condition, form: verb}
    - {say: "({losing}|lift|cross|scratch) [the] [condition] {condition} [condition] {off_of}|take [the] [condition] {condition} [condition] {away_from}|({losing}|lift) {who:character} [s] [condition] {condition} [condition]", intent: lose_condition, form: order}
    - {say: "{whose} {condition} [condition] ((is|s) (gone|over|cleared)|wear off|go away|end|clear [up])", intent: lose_condition, form: whole}
    - {say: "({gaining}|have|[s|have] got|now have) [the|a] [new] (condition [of|called] {text:condition}|{text:condition} (condition|as a condition))", intent: gain_condition, form: verb}
    - {say: "(give {who:character}|leave {who:character} with) [the|a] [new] (condition [of|called] {text:condition}|{text:condition} (condition|as a condition))", intent: gain_condition, form: order}
    - {say: "({gaining}|have|[s|have] got|now have|acquire) ([the|a] [new] resource [of|called] [a|an] {text:resource}|[a|an|the] {text:resource} (as a [new] resource|to {possessive} resource))", intent: gain_resource, form: verb}
    - {say: "(add|put) [a|an|the] {text:resource} (to|in|on|under) {who:character} s resource|give {who:character} [a|an|the] {text:resource} as a resource", intent: gain_resource, form: order}
    - {say: "(cross|scratch|strike|mark|tick) ((out|off) [the|that|{possessive}] {resource}|[the|that|{possessive}] {resource} (out|off))|(use up|burn) [the|{possessive}] {resource}", intent: cross_out, form: verb}
    - {say: "(cross|scratch|strike) ({who:character} s {resource} (out|off)|(out|off) {who:character} s {resource})", intent: cross_out, form: order}
    - {say: "(tick|advance|move|bump|push|fill [in]|mark|put) [up] {the_clock} [up|forward|on|along|ahead] [[by] {ticks}]|tick [up] [the] {clock} [up] [[by] {ticks}]", intent: tick_clock, form: order}
    - {say: "(add|put|mark|fill [in]|tick [off]) {ticks} (to|on|of|onto) {the_clock}", intent: tick_clock, form: order}
    - {say: "{ticks} (on|to|for) {the_clock}|{amount} {segment} (on|to|for) [the] {clock}", intent: tick_clock, form: noun}
    - {say: "({the_clock} ({rising}|tick|advance|move|go|fill|get|gain)|[the] {clock} tick) [up|forward|on|along|ahead] [[by] {ticks}]", intent: tick_clock, form: whole}
    - {say: "[the] {clock} ({rising}|advance|move|get|gain) [by] {amount} {segment}", intent: tick_clock, form: whole}
    - {say: "(add|put|mark|fill [in]|tick [off]) {amount} {segment} (to|on|of|onto) [the] {clock}", intent: tick_clock, form: order}
    - {say: "[the] {clock} {rising} [by] {amount} {edge}", intent: tick_clock, form: whole}
    - {say: "[the] {clock} {falling} [by] {amount} {edge}", intent: tick_clock, form: whole, back: true}
    - {say: "{the_clock} ({falling}|(tick|go|move) back) [[by] {ticks}]", intent: tick_clock, form: whole, back: true}
    - {say: "{the_clock} ({be}|go|move|tick) [now] {at} {number:value}", intent: tick_clock, form: whole}
    - {say: "{group} <helping*> {gaining} {amount} [point of] {group_track}|{group} s {group_track} {rising} [[by] {amount}]", intent: gain, form: whole}
    - {say: "{group} <helping*> ({losing}|spend) {amount} [point of] {group_track}|{group} s {group_track} {falling} [[by] {amount}]", intent: lose, form: whole}
    - {say: "{group} s {group_track} <helping*> ({be}|go|{rising}|{falling}) [now] [{at}] {value}", intent: set, form: whole}
    - {say: "(give|award) {group} {amount} [point of] {group_track}|{raising} {group} s {group_track} [up] by {amount}", intent: gain, form: order}
    - {say: "{setting} {group} s {group_track} {at} {value}", intent: set, form: order}
    - {say: "so (do|is|will|must|can) {who:character}|[the] same [thing|go|again|roll] (for|to|with|from) {who:character}|as do {who:character}|[another] one from {who:character}|{who:character} do (too|as well)|{as_well}", intent: same, form: whole}
    - {say: "{who:character} (too|as well|likewise|[the] same [thing]|do the same)", intent: same, form: whole, needs: echo}
  victim: "{who:character}|you {who:character}"
  sparing: "{but_not} [you] {who:spared}"
  which_hurt: "[and|but] [it's|that's|it is|that is|they are|all|both|all of it] {hurt} {edge}"
  no_one: "{determiner} [{word}] (energy|fear|anger|attention|drama|chaos|misery|pain|leftover|scrap|food|rumour|rumor|gossip|idea|thought|emotion|tension|applause|vibe|atmosphere|way|floor|street|roof|train|bus|sofa|couch|phone|weekend|regular|side|cheap|go)"
  as_well: "{who:character} {edge} you (too|as well) {edge}|{edge} [and] you (too|as well) {who:character} {edge}"
  likewise: too|as well|{number} {edge}
  place: "(in|across|on|through) (the|{possessive}) {word}|with (a|an|the|{possessive}) {word} [{word}]|hard|square|again"
  boon: "{bonus} [bonus|penalty] ({span}|{next_roll}) [{limit}] [{limit}]|{span} {bonus} [{limit}]"
  next_roll: "(on|to|for) ({possessive}|the) next (roll|move|check|one)|going forward"
  the_clock: "[the|that|our] ({clock} clock|clock (for|called) [the] {clock})"
  segment: tick|segment|notch|slice|wedge
  ticks:
    - "{amount} [{segment}|step|time|box]"
    - {say: once, amount: 1}
    - {say: twice, amount: 2}
  # After a change, these show that it was a figure of speech, or not the last word.
  not_a_change: >-
    on ({possessive}|the|{who} s) {word}|of|for (blood|power|life|revenge)|in {possessive} (eye|voice)|left|remaining|
    so far|per|as a|back|(a|each|every) (night|turn|round|scene|session|point)|than|to spend|to go|away from|next (turn|round)
  somewhere: "(in|inside|out|at|on|under|beneath|across|near|beside|behind|among) ({determiner}|{preposition})|on it|{determiner} {word}"
  to_another: (to|against|on) (it|{someone}|the (one|other|thing|door|car)|that (one|thing))
  on_the_sheet: "on ({possessive}|the|{who} s) (sheet|track|character sheet|way|next|roll)"
  after_bare: "{edge}|{joins}|{reason}|{courtesy}|{who}|from|for|with"
  stray_move: "{edge} ({move}|{verb}) {edge}"
  carries_on: another|more|too|as well
  more_or_less: more|another|less|minus|plus|extra|additional
  of_a_sheet: condition|resource|another|healed|heal|mend|hit|deal
  bettering: gain|get|earn|add|give|up|raise|increase|rise|plus|back|{healing}
  revises: "reduced|halved|half|(minus|less) ({possessive}|the|{number} (for|from))|doubled|instead of|or {number}|(bring|take|cut|knock) (that|it) (down|to)|let me [just] [double] check|of (which|those|them|it) (is|are|{hurt})"
  halved_to: "{edge} [but|which is|that's] (halved|reduced|cut) [down] to"
  down_to: "{edge} [but] down to {number} ({edge}|with|after|because|for|thanks)"
  tallies: total|altogether|all told|in all|now|so far

  # Answers to a list.
  choosing: >-
    pick|choose|select|take|go (with|for)|opt for|want|have|do|like|use|get|give (me|us|him|her|them|{who})|
    make it|say|settle (for|on)|stick with|try|prefer|hit {who} with|going with|put ({who}|me) down for
  chooser: >-
    [{who:owner}|I|we|let's|it|that|the (MC|GM)] <helping*> [would|think (I|we|she|he|they) will] [{adverb}] {choosing}|
    (can|could|may) (I|we|{who:owner}) (have|get|take|pick|go with)|[{possessive}|the|{who:owner} s] (pick|choice|complication) (<helping*> {be}|{be})|it's|that's|(it|that) (will|s going to) be|(I am going to|I will) say
  picking: pick|choose|select|go (with|for)|opt for|settle (for|on)
  chooses: >-
    {picking}|({who}|I|we|let's) <helping*> (take|want|would like)|(let's|we will|I will) (have|do|say|go)|
    give ({who}|me)|{may_i}|(pick|choice|complication|option)
  may_i: (can|could|may) (I|we) (have|get|take|pick|go|change|make|say)|(can|could) you (change|make|switch)
  after_pick: "{edge}|(sound|look|seem) (good|great|right|fun)|is (good|fine)|{reason}|{courtesy}|and {who}|and then|{name}"
  another_pick: "(and|or|then) [{choosing}] {pick} {after_pick}"
  entitled: get to|can|may|have to|need to|got to|must
  of_myself: "<openers*> (I|me|my|we|our|let me)"
  a_story: "<openers*> [{chooser}] (he|she|they|you|your|his|her|their|{name}|{someone}|someone|somebody|there|people)"
  small_talk: >-
    (take|have|need) a (break|look|second|minute|moment|seat)|{gaining} [a|{number}] d {number}|(let me|let's) (see|think|look|check)|I see|you [can|all] (see|hear|notice|spot|smell)|we will see|
    (cheese|drink {end}|window {end}|beer|coffee|tea|bathroom|sofa|kitchen|dice|sheet|pencil|today|tomorrow|weekend)|this game|interesting|a lot of
  describes: "{edge} <openers*> {numbered} ({finite}|{third_person}|let)"
  interjection: "{edge} {aside} {edge}"
  approves: sound (good|great|right|perfect) {edge}
  a_thing: "{edge} (this|that|these|those|my|our) {word} (is|are|was)"
  forbids: "<openers*> {edge} (do not|never)|<openers*> (grab|get|pass|hand|bring|fetch|pour|toss|throw) (me|us) (a|an|another|some|my)"
  wavers: (anything|any one|any of them|everything) {but_not}|or the|{edge} or|maybe|perhaps|either|between|can not (decide|choose)|not sure|tempting|tempted|torn|let (me|him|her|them) think
  # Words about an option, which pick none.
  appraises: "{be} [pretty|really|so|very|quite] (good|nice|great|bad)|sound|seem|best|worst|better|worse|favourite|favorite|useless|useful|terrible|funny|weird|always|mean|myself"
  ordinal:
    - {say: first|top, value: 1}
    - {say: second, value: 2}
    - {say: third, value: 3}
    - {say: fourth, value: 4}
    - {say: fifth, value: 5}
    - {say: sixth, value: 6}
    - {say: seventh, value: 7}
    - {say: eighth, value: 8}
    - {say: ninth, value: 9}
    - {say: last|final|bottom, value: -1}
  numbered: {say: "(option|number|choice|complication) [number] {number:numbers+}|[the|that] {ordinal:numbers+} (one|option|choice|complication)", marked: true}
  pick:
    - "{numbered}"
    - "{number:numbers+}|the {ordinal:numbers+}"
    - {say: "[the] first two [option]|the top two", numbers: [1, 2]}
    - {say: "[the] first three [option]", numbers: [1, 2, 3]}
  picks: "{pick} <lists*>"
  of_lists:
    - {say: "skip [it|that|this] [one]|(skip|drop|forget|ignore|waive) (the|that|this|those) (list|complication|choice|option|rest)|no complication|do not bother with (the|that) (list|complication)", intent: skip}
    - {say: "you (choose|pick|decide) [one] [for {who}|for (me|us)]|(pick|choose|roll) [one|something|it] (at random|randomly)|(pick|choose) for (him|her|them|{name})|surprise (me|us)|dealer's choice|[a] random [one]", intent: choose_at_random}
    - {say: "[{chooser}] something (else|different|off the list|not on the list)|none of (those|these|the above)|(make up|use|do) my own", intent: something_else}
  asking: "(ask|want to (know|ask|find out)|would like to (know|ask)|wonder|spend (a|one|{possessive}) hold (to ask|on)|use (a|one|{possessive}) hold (to ask|on))"

  # Corrections.
  mends:
    - say: >-
        correction|I meant|meant to (be|say|go)|supposed to (be|go)|should (have been|be|have gone|have had|go)|instead|
        wrong (person|character|one|name|guy|move|roll|dice|number|player|stat|sheet)|my (mistake|bad|fault)|
        make (that|it)|change (that|it|the dice)|I (misread|misspoke|miscounted|forgot|misheard)|switch (that|it)|swap (that|it)|
        (move|give|put) (that|it) [{track}] (to|on)|forgot|was (for|meant|actually|only)|who (took|rolled|take|roll|got|get)|{edge} that was {name} {edge}|{edge} not|{edge} rather|not {name}|not {rolled}|not {number}|not {track}
      plainly: true
    - "actually|sorry|oops|whoops|wait|hang on|hold on|{edge} no|nope|I mean|apologies|scratch that|after all"
  mend_glue: >-
    {aside}|{mend_word}|{be}|{article}|{preposition}|{roll_word}|{possessive}|{pronoun}|I|we|it|this|one|was|were|been|have|had|only|really|meant|
    use|used|feel|go|went|take|took|get|got|rolled|who|point|of|last|should|said|say|do|did|did it|{courtesy}|be|there|wound|
    supposed|rolling|move|shot|hit|hurt|mark|marked|gain|heal|healed|lose|give|put|that|those|call|count|as|will|would|let's|make|kind|add|more
  mend_word: >-
    correction|meant|supposed|instead|wrong|(that|the) {hurt} (s|is|was|should)|person|character|mistake|bad|fault|my|change|switch|swap|forgot|
    misread|misspoke|miscounted|misheard|oops|whoops|no|nope|apologies|scratch that|after all|rather
  points_at: was|were|for|to|on|meant|mean|been|be|is|it's|that's|who|correction
  roll_fix:
    - "{addition}|{kept_secret}|{dice}|{plus}|{rolled}|{verb}|{close}|{without}|{faces}"
    - "(was|were|is|it's|that's|been|be) [actually|really] (a|an) {number:dice+} {after_number}"
  sheet_fix:
    - {say: forward, ongoing: false}
    - "{amount} [of] [{of_track}] {after_number}|{some}|{track}|{bonus}|{lasting}|{value:amount} {edge}"
  lasting: {say: ongoing|on going, ongoing: true}
  it_was: "(it|that) (s|was|is)|only|just"
  told_dice: >-
    (that's|it's|that is|it is|have [got]|s got|that makes|that comes to|it came up|it landed on|look like|(mine|{name} s|hers|his) (is|s|was)) {result} {after_number}|
    {result} for {name}
  wishing: come on|need|want|give me|hope|pray|no whammies|let's (see|get|have|go)|please {edge} please
  of_the_last: roll|reroll|undo|redo|cancel|revert|{tier}|{track}|{rolled}
  takes_back:
    - say: >-
        (undo|cancel|scratch|strike|scrap|delete|ignore|disregard|revert|reverse|void|erase|rewind|take back|roll back) (that|this|the|my) [last|whole] [{rolled}|{track}] [one|roll|thing|bit|change|command|check]|
        (undo|cancel|scrap|revert) it|take (that|it|the) [last] [{track}|one|roll] back|roll (that|it) back|undo|forget (that|the) [last] (roll|one)|that (roll|one) (does|did) not (count|happen)|reverse (that|it)|I did not mean (that|it)|never mind (that|the) last [one|roll]|go back (one [step]|a step)|forget that {edge}|that (did not|never) happen[ed]
      intent: undo
    - {say: "put (that|it) back|redo [that|it]|bring (that|it) back", intent: redo}
    - {say: "(reroll|re roll) [that|it|this|those|them|the] [one|roll|dice|last one]|{rolling} (that|it|this|those|them) [one|dice] (again|over)|(do|try) (that|the) roll again|do (that|it) [one] over|give {who} a reroll|(have|take) a reroll", intent: reroll}
    - {say: "(make|call|count|treat|bump|upgrade|downgrade|change|turn|consider) (that|it|this) [one|roll] [up|down] [as|to|into] [a|an] {tier} [instead]|give (him|her|them|{who}) (a|the) {tier}", intent: rule}
  # Intents that the patterns above read, so that the grammar's own sentences for them are not tried again.
  # Every other template is found inside a longer sentence as it stands.
own: [move, roll, gain, lose, set, choose, answer, amend, correct, owed, skip, choose_at_random, something_else, undo, redo, reroll, rule, do_that, confirm]
