import pytest

from assistant.campaign import Campaign


@pytest.fixture
def path(tmp_path):
    return tmp_path / "chicago.db"


@pytest.fixture
def campaign(path):
    with Campaign.open(path) as campaign:
        yield campaign
