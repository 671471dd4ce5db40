# How the commands of character.toml and haven.toml are said.
intents:
  set_age:
    data:
      - sentences: ["<set> <whose> age [bracket] to {age}", "<whose> age [bracket] is {age}"]
        metadata: {class: open, topic: characters, to: set an age, examples: [set Marta's age to Neonate]}
      - sentences: ["{character} is (a|an) {age}"]
        metadata: {class: addressed, examples: [Marta is an Elder]}
  gain_conviction:
    data:
      - sentences:
          - "{character} (gain[s]|take[s]|get[s]|has|have) [the|a] [new] conviction {text:conviction} [<embodied>]"
          - "give {character} [the|a] conviction {text:conviction} [<embodied>]"
          - "<whose> [new|first|second|third|other] conviction is {text:conviction} [<embodied>]"
        metadata:
          class: open
          topic: characters
          to: add a Conviction
          examples: &convinced ["Marta gains the conviction never harm a child, with the touchstone Mrs Okoro"]
  set_touchstone:
    data:
      - sentences:
          - "<whose> touchstone [for {conviction}] is {text:touchstone}"
          - "{character} (gain|take|get)[s] [the|a] [new] touchstone {text:touchstone} [for {conviction}]"
        metadata: {class: open, given: [Marta gains the conviction never lie], examples: [Marta's touchstone is Father Mike]}
  break_conviction:
    data:
      - sentences:
          - "{character} [just] <breaks> (a|<their>|the|one of <their>) conviction[s] [{conviction}] [<stained>]"
          - "{character} [just] <breaks> {conviction} [<stained>]"
          - "that <breaks> <whose> conviction [<stained>]"
        metadata: {class: open, topic: sheets, to: break a Conviction, examples: [Marta breaks a conviction, "Marta breaks a conviction, two stains"]}
  lose_touchstone:
    data:
      - sentences: ["{character} (lose[s]|[has] lost) [[<their>|the] touchstone] {touchstone}", "<whose> touchstone {touchstone} (dies|is (dead|lost|gone))", "{character} lose[s] <their> touchstone"]
        metadata: {class: open, topic: sheets, to: lose a Touchstone, given: *convinced, examples: [Marta loses Mrs Okoro]}
      - sentences: ["{character} lose[s] (<their>|the) touchstone {text:touchstone}"]
        metadata: {class: addressed, given: *convinced, examples: [Marta loses her touchstone Okoro]}
  lose_conviction:
    data:
      - sentences: ["{character} (lose|drop|abandon)[s] (the|<their>) conviction {text:conviction}", "remove <whose> conviction {text:conviction}"]
        metadata: {class: open, given: *convinced, examples: [Marta drops the conviction never harm a child]}
  set_sire:
    data:
      - sentences: ["<whose> sire (is|was) {text:sire}", "<set> <whose> sire to {text:sire}", "{character} was (sired|embraced) by {text:sire}"]
        metadata: {class: addressed, topic: characters, to: name a sire, examples: [Marta's sire is Old Tom]}
  take_trait:
    data:
      - sentences: ["{character} (take|gain|get)[s] [the] <burden> {passive:move}", "{character} (take|gain|get)[s] the {passive:move} <burden>"]
        metadata: {class: open, topic: characters, to: take an optional Bane, examples: [Marta takes the bane Stigmata]}
      - sentences: ["{character} (also (take|gain|get)[s] [the] <burden> {passive:move}|(take|gain|get)[s] [the] <burden> {passive:move} (too|as well))"]
        slots: {"on": true}
        metadata: {class: open, examples: [Marta takes the bane Violence as well]}
      - sentences: ["{character} (take|gain|get)[s] the <burden> {text}"]
        metadata: {class: addressed, refused: true, examples: [Marta takes the bane Mirrors]}
  lose_trait:
    data:
      - sentences: ["{character} lose[s] [the|<their>] <burden> {passive:move}"]
        metadata: {class: open, given: [Marta takes the bane Stigmata], examples: [Marta loses the bane Stigmata]}
  compulsion:
    data:
      - sentences:
          - "<whose> compulsion [just] (kicks in|kicked in|triggers|is triggered|takes (hold|over)|starts|flares [up]|activates|is on)"
          - "([that] trigger[s]|start|activate|[that] set[s] off) <whose> compulsion"
          - "{character} (is under|fall[s] under|succumb[s] to|trigger[s]) (a|<their>) compulsion"
        slots: {"on": true}
        metadata: {class: open, topic: sheets, to: start a Compulsion, examples: &compelled [Marta's compulsion kicks in]}
      - sentences:
          - "{character} (give[s]|gave) in to (the|<their>) compulsion"
          - "{character} [has] (satisf(y|ies|ied)|sate[s]|fulfil[l][s]|end[s]|shake[s] off) (the|<their>) compulsion"
          - "<whose> compulsion (is (satisfied|over|done)|ends|passes|fades)"
          - "(end|clear|[that] satisfies) <whose> compulsion"
        slots: {"on": false}
        metadata: {class: open, topic: sheets, to: end it, given: *compelled, examples: [Marta satisfies her compulsion]}
  apply:
    data:
      - sentences: ["((that|it|this) [roll]|she's|he's|they're|I'm|{character:roller} is) {serves:waiving+}"]
        metadata: {class: open, given: [Marta's compulsion kicks in, Marta hunts], examples: [that serves her compulsion]}
  end_power:
    data:
      - sentences:
          - "{character} (end|drop|dismiss|deactivate|retract)[s] [<their>] {feature:move}"
          - "{character} (turn[s] off|put[s] away|stop[s] using) [<their>] {feature:move}"
          - "((end|drop|clear) <whose> {feature:move}|<whose> {feature:move} (ends|is over))"
        metadata: {class: open, needs: book}
      - sentences: ["({character} (end|clear)[s]|(end|clear) <whose>) {passive:move}"]
        metadata: {class: addressed, refused: true, examples: [Marta ends Ethical Spiral]}
  explain:
    data:
      - sentences: ["what does (a|an) {predator} (get|do|have)", "(what's|what is|describe|tell me about) (a|an) {predator}"]
        slots: {move: about_predator}
        metadata: {class: addressed, examples: [what does an Alleycat get]}
  status:
    data:
      - sentences: ["(who's|who is|who are|who was) <whose> {tag:what}"]
        metadata: {class: addressed, examples: [who is Marta's sire]}
      - sentences: ["how old is {character}"]
        slots: {what: age}
        metadata: {class: addressed, examples: [how old is Marta]}
      - sentences: ["(<what_is>|where is|where's) (the|our) [coterie's] {of_the_coterie:what}"]
        slots: {character: the coterie}
        metadata: {class: addressed, first: true, examples: [where is the haven]}
  name_coterie:
    data:
      - sentences: ["({group:character} is (called|named|known as)|(call|name) {group:character}|{group:character}['s] name is) {text}"]
        metadata: {class: addressed, topic: characters, to: name the coterie, examples: [the coterie is called the Night Shift]}
  set_type:
    data:
      - sentences: ["(<set> {group:character}['s] type to|{group:character}['s] type is|{group:character} (is|are)) [the|a|an] {type}"]
        metadata: {class: addressed, first: true, topic: characters, to: give it a type and its stats, examples: [the coterie's type is the Fixers]}
  set_haven:
    data:
      - sentences: ["((the|our|their) [coterie's] haven is|<set> (the|our) [coterie's] haven to) {text:haven}"]
        slots: {character: the coterie}
        metadata: {class: addressed, topic: characters, to: say where it sleeps, examples: [the coterie's haven is the old cinema]}
  haven_feature:
    data:
      - sentences: ["(the|our) haven (has|gains|gets) [the feature] {text:haven}"]
        slots: {character: the coterie}
        metadata: {class: addressed, examples: &featured [the haven has thin walls]}
  lose_haven_feature:
    data:
      - sentences: ["(the|our) haven (loses|no longer has) [the feature] {text:haven}"]
        slots: {character: the coterie}
        metadata: {class: addressed, given: *featured, examples: [the haven loses thin walls]}

lists:
  age:
    values:
      - {in: "(thin blood|thinblood)", out: thin-blood}
      - fledgling
      - neonate
      - {in: "ancilla[e]", out: ancilla}
      - elder
  serves:
    values: [{in: "(serv(es|ed|ing)|to serve|in service of) (his|her|their|my|your|the) compulsion", out: the_compulsion}]
  of_the_coterie:
    values: [haven, {in: "coterie type", out: type}, {in: "coterie's type", out: type}, {in: "coterie's name", out: known_as}, {in: haven features, out: haven_features}]
  type: {}
  # Filled in play, with what is on the sheets.
  conviction: {}
  touchstone: {}

expansion_rules:
  own_origin: "({age}|{predator})"
  embodied: "[and|with] [the|a|<their>] touchstone [is|being] {text:touchstone}"
  breaks: "(break[s]|broke|violat(e|es|ed)|betray[s])"
  stained: "[for|and (mark|take)[s]|that's] ({number:amount}|{one:amount}) stain[s]"
  burden: "([folkloric|variant|optional] bane|merit|flaw)"
