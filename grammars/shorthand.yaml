# Loose forms that must lose to every other reading, which is why this file's name sorts late.
intents:
  choose:
    data:
      - sentences: ["{character} {option:options+}"]
        metadata: {class: answer, given: ["Marta feeds, rolled ten"], examples: [Marta learns something]}
      - sentences: ["{character} {number:numbers+} <more_numbers*>"]
        metadata: {class: typed, given: ["Marta feeds, rolled ten"], examples: [marta 1 3]}
