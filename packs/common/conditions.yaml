intents:
  gain_condition:
    data:
      - sentences:
          - "{character} (gain[s]|take[s]|get[s]|has|have|mark[s]) [the|a] [new] condition {text:condition} [<carried>]"
          - "give {character} [the|a] condition {text:condition} [<carried>]"
          - "add [the|a] condition {text:condition} to {character}"
        metadata:
          class: open
          topic: sheets
          to: add a condition
          examples: [Marta gains the condition in debt, "Marta gains the condition limping, with minus one"]
      - sentences:
          - "{character} (gain|take|get)[s] (the|a) {text:condition} condition [<carried>]"
          - "{character} (gain|take|get)[s] [the|a] condition {text:condition} [with|giving] <bonus> {next_roll} <limit*>"
        metadata: {class: typed, examples: [Marta gains the hunted condition]}
  lose_condition:
    data:
      - sentences:
          - "{character} (lose[s]|clear[s]|remove[s]|shake[s] off|no longer has) [the|<their>] condition {text:condition}"
          - "(clear|remove) <whose> condition {text:condition}"
          - "(clear|remove) [the] condition {text:condition} from {character}"
          - "{character} (is no longer|am no longer|lose[s]|clear[s]) {condition}"
        metadata:
          class: open
          first: true # over "is no longer staked", if that is a condition
          topic: sheets
          to: remove a condition
          given: [Marta gains the condition in debt]
          examples: [Marta loses the condition in debt, Marta is no longer in debt]
      - sentences: ["{character} (lose|clear)[s] (the|<their>) {condition} condition"]
        metadata: {class: typed, given: [Marta gains the condition hunted], examples: [Marta loses the hunted condition]}
      - sentences: ["(clear|remove) [all [of]] <whose> conditions", "{character} (lose|clear)[s] all [<their>] conditions"]
        slots: {all: true}
        metadata: {class: open, examples: [clear Marta's conditions]}
lists:
  condition: {} # filled in play, with what is on the sheets
expansion_rules:
  carried: "[with|giving|at|which gives|that gives] <bonus> [ongoing] [(to|on) all rolls] <limit*>"
parts:
  condition: ["{condition}"]
