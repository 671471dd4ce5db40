from assistant.audio.overhearing.recorded import hear_lines

SMALL_TALK = "Corvin\tDid anyone see the match on Saturday?"


def hear(mc, *lines):
    """Lines as `hear --text` takes them, but with "MC: " for the speaker and the tab."""
    return [reply for _, reply in hear_lines(mc.table, (line.replace(": ", "\t", 1) for line in lines))]


def rolls(replies):
    return [(roll["character"], roll["move"], roll["total"]) for reply in replies for roll in reply.rolls]


def spoken(replies):
    return [reply.spoken for reply in replies if reply.spoken]
