"""The one error that users see."""


class AssistantError(Exception):
    """A fault whose message names the cause and the way out, fit to print or say aloud."""
