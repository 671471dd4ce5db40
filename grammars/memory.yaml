# Notes, and looking back over the chronicle.
intents:
  note:
    data:
      - sentences: ["[{secretly}] (note|(make|take|add) a note|note down|write down) [{secretly}] that {text}", "[{secretly}] (make|take|add) a note {text}"]
        metadata: {class: addressed, topic: chronicle, to: make a note, examples: [note that Conrad hides in the old cinema]}
      - sentences: ["[{secretly}] note [{secretly}] {text}"]
        metadata: {class: addressed, examples: ["note: the sheriff lied"]}
      - sentences: ["for the story note [that] {text}", "[(make|take|add) a] note for the story [that] {text}"]
        slots: {story: true}
        metadata: {class: addressed, topic: chronicle, to: make a note that the players may read, examples: [note for the story that the Prince has fled]}
      - sentences: ["(forget|delete|remove) the note (about|on|that) {text}"]
        slots: {drop: true}
        metadata: {class: addressed, given: [note that the cinema burned], examples: [forget the note about the cinema]}
      - sentences: ["(forget|delete|remove) the (last|latest) note (about|on|that) {text}"]
        slots: {drop: true, end: last}
        metadata: {class: addressed, given: [note that the cinema burned], examples: [forget the last note about the cinema]}
  recall:
    data:
      - sentences:
          - "[{secretly}] (what do (we|I|you) (know|have) (about|on)|what have we got on|remind (me|us) about|[read|any] [the] notes (about|on)) ({character}|{text})"
          - "[{secretly}] ((read|list|show) [me] [the|my|our] notes|what are (the|my|our) notes)"
        metadata: {class: addressed, topic: chronicle, to: hear what is noted, examples: [what do we know about the sheriff, read the notes]}
  previously:
    data:
      - sentences: ["[{secretly}] (previously [on [[the] {party}|our (story|chronicle)]]|[tell (me|us)] the story so far|where did we leave off|what happened last time) [{secretly}]"]
        metadata: {class: addressed, topic: chronicle, to: hear the last night's story, examples: [previously on]}
