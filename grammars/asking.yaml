# Asking the books. Any other question that is meant for us, and is no command, is looked up as well.
intents:
  look_up:
    data:
      - sentences:
          - "look up [the rule[s] (for|on|about)] {text}"
          - "(what does the [rule]book|what do the (books|rules)) say (about|on) {text}"
          - "what (is the rule|are the rules) (for|on|about) {text}"
          - "how (does|do) {text} work"
        metadata: {class: addressed, topic: questions, to: look up a rule, examples: [look up armour, how does advantage work]}
  read_on:
    data:
      - sentences: ["(read on|read more|keep reading|carry on reading|tell me more)"]
        metadata: {class: addressed, topic: questions, to: hear more of it, given: [look up armour], examples: [read on]}
      - sentences: ["(more|go on|continue)"]
        metadata: {class: typed, given: [look up armour], examples: [go on]}
  where_read:
    data:
      - sentences:
          - "(where is that|where's that|where was that) [from|in the book|written]"
          - "(where does it say (that|so)|(which|what) (chapter|page|section|book) is that [in|on|from])"
        metadata: {class: addressed, topic: questions, to: hear where it stands, given: [look up armour], examples: [where is that]}
