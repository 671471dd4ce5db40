"""The table page: a small web server over the same door as voice and chat. It holds no rule of the game."""

from assistant.web.server import Server, start

__all__ = ["Server", "start"]
