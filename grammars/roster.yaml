# Making, naming and removing characters.
intents:
  add_character:
    data:
      - sentences:
          - "<new_character> [(called|named) {text:name}]"
          - "(add|create) [a] [new] character {text:name}"
          - "add {text:name} (as a [new] character|to {group:party})"
        metadata: {class: addressed, topic: characters, to: add a character and be asked for each score, examples: [add a character called Lucian]}
      - sentences: ["<new_character> [called|named] (spelled|spelt) {text:name}"]
        slots: {spelled: true}
        metadata: {class: addressed, topic: characters, to: spell the name, examples: [add a character spelled L U C I A N]}
      - sentences: ["(add|create|make) [a|an] [new] <origin> <origin*> [character|{people}] (called|named) {text:name}"]
        metadata: {class: addressed, examples: [add a Neonate Alleycat called Lucian]}
      - sentences:
          - "(start|begin|run|let's do) [a|our] session zero [(for|with) {text:name}]"
          - "<new_character> step by step [(called|named) {text:name}]"
          - "(make|create|build) {text:name} step by step"
        slots: {guided: true}
        metadata: {class: addressed, topic: characters, to: make one as the book does, examples: [start session zero for Lucian]}
      - sentences: ["(add|create|make) [a|an] [new] {playbook} {text:archetype} (called|named) {text:name}"]
        metadata: {class: typed, needs: book, refused: true}
  reveal:
    data:
      - sentences: ["reveal (everything|all [the] secrets) [to (the players|everyone)]"]
        slots: {all: true}
        metadata: {class: addressed, given: [Marta hunts in secret], examples: [reveal everything]}
      - sentences: ["(reveal|unhide) {character}['s [secret] roll[s]] [to (the players|everyone)]", "reveal (that|the|the last) [secret] roll", "show {character} to (the players|everyone)"]
        metadata: {class: addressed, topic: game, to: show a foe or a secret roll to the players, given: [add a foe called Conrad, Marta hunts in secret], examples: [reveal Conrad, reveal that roll]}
      - sentences: ["hide {character} from (the players|everyone)"]
        slots: {drop: true}
        metadata: {class: addressed, given: [add a foe called Conrad], examples: [hide Conrad from the players]}
  setup:
    data:
      - sentences: ["(set up|setup) {character}['s scores]"]
        metadata: {class: addressed, topic: characters, to: go through the scores again, examples: [set up Marta]}
  guide:
    data:
      - sentences:
          - "(set up|setup|make|create|build|finish) ({character}|{group:character}) step by step"
          - "[start|begin|run|continue|resume|go on with] session zero (for|with) ({character}|{group:character})"
          - "(set up|setup|create) {group:character}"
        metadata: {class: addressed, first: true, topic: characters, to: fill in what a sheet lacks, examples: [set up Marta step by step]}
  take_playbook:
    data:
      - sentences: ["{character} is (a|an) {playbook} [{archetype}]", "{character} take[s] the {playbook} playbook"]
        metadata: {class: addressed, needs: book}
  rename:
    data:
      - sentences: ["rename {character} [to|as] {text:name}", "change <whose> name to {text:name}"]
        metadata: {class: addressed, topic: characters, to: rename, examples: [rename Nyx to Nox]}
      - sentences: ["(spell <whose> [name]|<whose> [name] is (spelled|spelt)|rename {character} (spelled|spelt)) {text:name}"]
        slots: {spelled: true}
        metadata: {class: addressed, topic: characters, to: mend a spelling, examples: [Nyx is spelled N I X]}
  played_by:
    data:
      - sentences: ["({character} is played by|<whose> player is|<set> <whose> player to) {text:name}"]
        metadata: {class: addressed, topic: characters, to: name the player, examples: [Marta is played by Sam]}
      - sentences: ["{character} has no player"]
        slots: {drop: true}
        metadata: {class: addressed, examples: [Marta has no player]}
  nickname:
    data:
      - sentences:
          - "(call|nickname) {character} {text:name}"
          - "{character} (is also (called|known as)|also goes by) {text:name}"
          - "(give {character} the (nickname|alias)|<whose> nickname is) {text:name}"
        metadata: {class: addressed, topic: characters, to: add a nickname, examples: [call Dmitri Dima]}
      - sentences: ["(stop calling {character}|(remove|drop|forget) <whose> (nickname|alias)) {text:name}"]
        slots: {drop: true}
        metadata: {class: addressed, examples: [stop calling Ezekiel Zeke]}
  pronounce:
    data:
      - sentences: ["({character} is pronounced|pronounce {character} (as|like)|<set> <whose> pronunciation to) {text:name}"]
        metadata: {class: addressed, topic: characters, to: say how a name sounds, examples: [Nyx is pronounced nicks]}
  remove_character:
    data:
      - sentences: ["(remove|delete|retire) [[the] character] {character} [from (the (game|campaign)|{group:party})]"]
        metadata: {class: addressed, topic: characters, to: remove a character, examples: [remove Nyx]}
      - sentences: ["confirm (remove|removing|removal of|delete) {character}"]
        slots: {confirmed: true}
        metadata: {class: listed, given: [remove Nyx], examples: [confirm remove Nyx]}
  sample:
    data:
      - sentences: ["(use|load|add|try|play with) [the] sample ({party}|characters)"]
        metadata: {class: addressed, examples: [use the sample coterie]}
      - sentences: ["keep [the] sample ({party}|characters)"]
        slots: {keep: true}
        metadata: {class: addressed, topic: characters, to: make the samples your own, examples: [keep the sample coterie]}

expansion_rules:
  # A pack may redefine `own_origin`.
  own_origin: "{nothing}"
  origin: "({playbook}|{archetype}|<own_origin>)"
  new_character: "((add|create|make) [a|another] [new]|[a] new) (character|player|{people})"
