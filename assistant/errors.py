"""The one error that users see."""


class AssistantError(Exception):
    """A fault whose message names the cause and the way out, fit to print or say aloud."""


def unforeseen(error: Exception) -> str:
    """The one line for a fault that nothing else explains."""
    return (
        f"Something went wrong inside the assistant ({type(error).__name__}: {str(error)[:200]}). "
        'Run "doctor", or set MC_ASSISTANT_DEBUG=1 for the details to report.'
    )
