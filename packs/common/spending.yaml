intents:
  apply:
    data:
      - sentences:
          - "{character:roller} <spends> [<changes_it>]"
          - "[{character:not}] <spends> (to help|for|on) {character:roller}['s roll]"
        metadata: {class: open, first: true, needs: book}
      - sentences: ["<spends> [<changes_it>]"]
        metadata: {class: addressed, needs: book}
lists:
  spendable: {}
expansion_rules:
  spends: "(spend|use|burn)[s] [a|an|one|another|<their>] [point of] {spendable:spent} [point] [(from|out of) the pool]"
  changes_it: "((on|for) (that|it|that roll|the roll|<their> roll)|(to|and) (make|turn|change)[s] (that|it|the roll) [to|into] [a] twelve|for [a] (twelve|plus one))"
