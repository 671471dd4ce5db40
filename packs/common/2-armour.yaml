intents:
  gain:
    data:
      - sentences: ["[the] {character} (take|suffer)[s] (<amount>|{big_number:amount}) [point[s] of] {harm:track} [and] <pierces>"]
        metadata: {class: open, examples: ["Marta takes three harm, with one piercing"]}
expansion_rules:
  pierces: "([with|at] {number:piercing} [point[s] of] piercing|[with] piercing {number:piercing})"
parts:
  change_addition: ["[and] <pierces>"]
