from tests.play.conftest import seat  # noqa: F401
