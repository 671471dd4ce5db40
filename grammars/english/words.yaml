# The English that holds a sentence together. No word here belongs to a game.
#
# A pattern is written as a template is, and is looked for anywhere in a line. {name} stands for another
# pattern, for one of the game's `parts`, or for something that the reader finds itself: {word}, {number},
# {who}, {text}, and {edge}, which is a pause or either end of the line. A word also matches its forms in
# -s and -ing. Contractions are written out, except 's.
spellings:
  gonna: going to
  wanna: want to
  gotta: got to
  gimme: give me
  lemme: let me
  outta: out of
  ya: you
  u: you
  yall: you all
  yer: your
  em: them
  cos: because
  cuz: because
  coz: because
  pls: please
  plz: please
  ok: okay
  cant: can not
  cannot: can not
  wont: will not
  dont: do not
  doesnt: does not
  didnt: did not
  isnt: is not
  wasnt: was not
  arent: are not
  hasnt: has not
  havent: have not
  wouldnt: would not
  couldnt: could not
  shouldnt: should not
  aint: is not
  im: i am
  ive: i have
  youre: you are
  youve: you have
  youll: you will
  theyre: they are
  thatll: that will
  shouldve: should have
  thats: that s
  whats: what s
  hes: he s
  shes: she s
  lets: let s
  role: roll
  roles: rolls
  roled: rolled
  cheque: check
stems: {has: have, does: do, goes: go, going: go, doing: do, using: use, tries: try, lying: lie}

patterns:
  hesitation: um|umm|uh|uhh|er|erm|hmm|hm|mm|ah|eh|{edge} (like|you know|what's it called|what is it) {edge}|{edge} (let's say|let's see|I guess|I think) {edge}
  # The first word of each is what a recogniser writes for another.
  misheard:
    - {say: "too {hurt}", word: two}
    - {say: "free ({hurt}|{reward})", word: three}
    - {say: "won {hurt}", word: one}
    - {say: "to {move} {roll_word} (from|out of)", word: a}
  # Words that open or close a clause and change nothing.
  aside: >-
    okay|alright|all right|right|so|now|well|then|and|but|oh|hey|yeah|yes|yep|yup|sure|fine|great|good|cool|nice|
    please|anyway|anyhow|also|actually|just|first|next|finally|meanwhile|again|obviously|unfortunately|sadly|
    honestly|basically|sorry|ooh|oof|ouch|ugh|yikes|phew|damn|oh dear|bless (him|her|them|you)|wow|whoa|nah|no {edge}|wait|hang on|hold on|go on|come on|go for it|
    look|listen|in that case|for that|with that|after that|at this point|by the way|of course|I am afraid|
    I (think|guess|suppose|reckon|believe|mean)|I (will|would|am going to) say|(let's|we will) say|you know what|
    (that|this|which) mean [that]|({edge}|it) (look|sound) like|I (rule|am ruling|have decided) [that]|(as|like) I said|
    tell you what|first things first|right now|this time|though|thanks|thank you|to start [with]|first off|for (the|my|your|her|his|their) (complication|choice|pick)
  courtesy: >-
    (for|to) (me|us)|please|real quick[ly]|really quick[ly]|quickly|quick|now|right now|here|there|as well|too|also|
    then|first|each|apiece|both|all round|all around|this time|for (this|that) [one]|(on|with) (this|that) [one]|anyway|
    if you (would|could|will|please|do not mind|would not mind|would be so kind)|thanks|thank you|straight away|
    right away|just now|instead|obviously|I (think|guess|am afraid)|though|total|in total|my friend|buddy|mate|
    man|dude|sir|darling|I reckon|of course|tonight|overnight|back|down|off|up|out|it is
  joins: and|but|so|then|plus|which means|meaning
  # What follows these explains the command, and commands nothing.
  because: >-
    because|cause {subject_word}|since|as|while|whilst|seeing as|given [that]|thanks to|due to|considering|after|before|so that|
    to {word}|for {word}|from {word}|where|which|who|though|although|even though
  reason: >-
    because|since|(as|cause) {subject_word}|as {who}|as {determiner}|while|whilst|seeing as|given|thanks to|due to|considering|after|
    before|so that (he|she|they|you|it|we)|to {infinitive}|for {word}
  subject_pronoun: I|we|you|he|she|they|it's|that's|let's
  preposition: >-
    on|onto|at|in|into|inside|to|towards|toward|from|for|with|without|by|through|past|behind|under|over|across|
    along|around|round|up|down|out|off|against|between|among|near|beside|before|after|during|until|via|beneath|
    underneath|outside|upstairs|downstairs|downtown|uptown
  particle: "(out|up|off|down|away|over|around) ({edge}|{joins})"
  governs: "{preposition}|of|about|than|like|except|toward"
  determiner: the|a|an|some|that|this|those|these|one of the|another|{possessive}
  possessive: his|her|their|your|my|its|our
  be: am|is|are|s|be
  undergoing: take|takes|suffer|suffers|heal|heals|lose|loses|gain|gains
  subject_word: I|we|you|he|she|they|it|that|there|this|let's|everyone|nobody|someone|something
  # Where one clause may end and another begin, when no comma says so.
  closes: "{edge}|{opens_clause}"
  opens_clause: "{but_not} {name}|{joins}|{because}|{preposition}|{aside}|{subject_word}|{determiner}|{who}|{supposing}"
  breaks: "{edge}|{joins}|{because}|{preposition}|{courtesy}|{supposing}|or|I|he|she|they|you|it|that's"
  # After a name, these make it the one subject of a new clause.
  singular: s|is|was|{third_person}
  finite: is|s|was|are|were|would|will|could|can|might|should|has|had|mean|use|work|cost|count|does|did|went|sound|say|seem

  someone: "({determiner}|{who} s) [{word}] {person}"
  person: >-
    man|men|woman|women|guy|girl|boy|kid|child|lady|gentleman|person|people|fellow|bloke|dude|stranger|someone|
    somebody|mortal|human|victim|witness|suspect|target|foe|enemy|crowd|mob|gang|crew|staff|guard|cop|police|
    sheriff|deputy|detective|agent|captain|sergeant|chief|judge|mayor|prince|princess|king|queen|baron|duke|lord|
    count|countess|elder|boss|landlord|landlady|clerk|nurse|medic|priest|nun|monk|chef|cook|maid|valet|host|
    hostess|waitress|actress|barista|barmaid|barkeep|cabbie|student|patient|client|guest|patron|tenant|resident|
    intern|attendant|assistant|accountant|informant|servant|merchant|secretary|thug|goon|punk|drunk|junkie|addict|
    thief|crook|spy|pilot|model|date|friend|ex|wife|husband|son|aunt|uncle|cousin|sire|rival|ally|couple|teen|
    youth|regular|local|fan|passerby|DJ|vampire|ghoul|ghost|witch|wizard|mage|knight|bandit|goblin|orc|ogre|troll|
    dragon|zombie|skeleton|demon|beast|monster|creature|werewolf|sentry|lookout|hostage|vagrant|attorney|mechanic|
    surgeon|suit|contact|mark|prey|vessel|employee|neighbour|neighbor|{doer}
  # These end as people's trades do.
  not_a_doer: >-
    door|floor|water|paper|letter|corner|matter|computer|counter|drawer|mirror|river|dinner|order|power|anger|
    terror|horror|laughter|weather|answer|number|meter|lighter|charger|elevator|radiator|corridor|ladder|beer|
    flower|fire|poster|monitor|heater|printer|cover|leather|odor|flavor|color|rumor|humor|dumpster|trailer|her|
    after|over|under|later|other|another|either|never|ever|better|together|list|fist|mist|wrist|summer|winter|
    chatter|burger|container|tower|gutter|sewer|shower|liquor|lavender|gunpowder|copper|silver|rubber|disaster

  # Who is meant, when no name is said.
  pronoun:
    - {say: he|him|his, pronoun: he}
    - {say: she|her, pronoun: she}
    - {say: they|them|their, pronoun: they}
    - {say: you|your|yourself, pronoun: you}
    - {say: "you guys|you lot|you folks|yourselves|the rest of you|those of you", pronoun: you, several: true}
    - {say: "both of you [guys]|you [guys] both|the pair of you", pronoun: you, count: 2}
    - {say: "both of them|they both", pronoun: they, count: 2}
    - {say: "[the|all] {number:count} of you|you {number:count}", pronoun: you}
  everyone:
    - "(everyone|everybody) [here|at the table]|[the] (whole|entire) (group|party|table|team|crew|gang|{company})"
    - {say: "(all|each|every one|each one|the lot) of you [guys]|you [guys] all|you each|all you guys", pronoun: you}
  complete: him|her|them|it|{determiner} {word}
  including: (including|even) [you] {name} [and {name}]
  several: both|[the|all] {number} of you|you (both|all|each|two|guys)
  and_also: and [you|also|then|from|for]|first [and] then|as well as|plus|along with|together with
  excepting: except [for]|apart from|other than|aside from|besides|excluding
  but_not: "{excepting}|but [not]|bar|save [for]|minus|not"
  some_only: who|that|else|in|on|near|within|inside|still|with|without|standing|close

  # What makes a clause no command.
  asks: >-
    (did|does|is|are|was|were|has|should|shall|would|could|can|will|may|am|must) [not] ({who}|{subject_word}|{determiner})|
    (do|have) [not] (you|I|we|they)|what|who|why|how|where|which|whose|when (did|does|do|is|was|will)
  tag: "(would|will|could|can|won't) you [please]|okay|yeah|alright|all right|please|shall we|why do not you|for me"
  denies: not|no|never|nobody|no one|none|neither|nor|without|instead of|rather than|stop|avoid|forget|refuse|fail
  doubts: >-
    could|would|might|may|maybe|perhaps|probably|possibly|should|almost|nearly|hope|hopefully|wish|wonder|bet|
    expect|imagine|pretend|plan|think|thought|consider|tempted|whether|either|want|wanted|like|love|hate|afraid|
    worried|doubt|chance|odds|risk|able|allowed|about to|ready to
  uncertain: could|might|maybe|perhaps|probably|possibly|almost|nearly|hope|hopefully|wish|either|need|beat|if|unless|or
  praise: good|nice|great|fine|cool|sure|first|next|right|last
  reminds: from (earlier|before)|still|remember|already|do not forget
  # Before a change that has just been made, these agree with it, and ask for no second one.
  agrees: "{edge} (yeah|yay|yea|ya|yes|yep|yup|right|correct|exactly|that's right|[as|like] I said)"
  their_turn: s (turn|go|up|next|shot|hit|face|chest|arm|leg|shoulder|side|head)
  aiding_words: because|since|with|while|thanks to|from|for|help|like|unlike|than
  narrates: >-
    was|were|had|did|been|used to|made|gave|asked|told|said|say|tell|saw|watched|heard|remember|forgot|
    whisper|shout|yell|mutter|mean|meant|explain|read|write|call|called
  seeks_assent: (do|does|is|are|was|would|will|can) [not] {subject_word} [think] {edge}
  embeds: >-
    did|does|do|will|would|could|should|can|shall|may|might|must|is|was|has|had|not|never|made|make|saw|see|watch|
    let|help|that|how|why|when|where|what|who|whether|time|way|because|since|as|while|after|before|or|than|like|
    to|of|about|if|good thing|glad|lucky|surprised|know|knew|notice|realise|realize|{doubts}|{narrates}
  supposing: if|unless|when|whenever|whoever|until|provided|as long as|in case|otherwise
  another_time: >-
    later|tomorrow|yesterday|earlier|eventually|someday|one day|soon|already|ago|previously|yet|ever|
    last time|(next|last|every|each|per) (week|session|game|month|year|night|arc|campaign)|at some point|back (then|when|in)|
    in a (minute|moment|second|bit|while)|the other (day|night|week)|sooner or later|before {edge} {end}
  slip: >-
    sorry|I mean|I meant|or rather|rather|make (that|it)|scratch that|strike that|excuse me|pardon [me]|my bad|
    oops|whoops|no|nope|wait|no weight|actually|hang on|correction|what am I (saying|doing|thinking|talking about)|[I] tell a lie|that's wrong
  slips: "{slip} [{slip}] [{slip}]"
  not_that: not [a|an|the]|instead of|rather than|I said
  # What is being done in the room, and not in the story.
  off_the_table: >-
    pizza|snack|crisps|chips|takeaway|takeout|delivery|toilet|loo|restroom|(to|for|use) the bathroom|fridge|microwave|kettle|
    charger|wifi|in real life|out of (character|game)|for real
  a_slip: "{rolled}|{verb}"
  slip_glues: "{slip_glue} [{slip_glue}] [{slip_glue}]"
  slip_glue: I meant|I mean|a|an|the|to|for|with|at|on|it's|that's|roll|make|use|give me|from|let's (say|do|go with)|just
