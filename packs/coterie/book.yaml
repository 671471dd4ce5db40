# How the commands of book.toml are said.
intents:
  mark_trigger:
    data:
      - sentences:
          - "{character} (mark|hit|meet)[s] [a|an|<their>|the] (<xp>|clan|playbook) trigger [[number] {number:amount}]"
          - "{character} mark[s] [<their>] (clan|playbook) <xp> [[number] {number:amount}]"
        metadata: {class: open, needs: book}
