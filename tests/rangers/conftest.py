import pytest

from engine.rangers.second_look import Look
from engine.rangers.trails import search as trails
from engine.rangers.trek import search as trek


@pytest.fixture
def few_deals(monkeypatch):
    """Cut the hard rangers' second looks short, for tests that play whole games."""
    for search in (trek, trails):
        for name, look in vars(search).items():
            if isinstance(look, Look):
                monkeypatch.setattr(search, name, look._replace(heats=((2, 1),), rounds=1))
