from tests.play.conftest import mc, seat

__all__ = ["mc", "seat"]
