import pytest

from cardtable.catalog import games
from tests.web.support import serving
from tests.web.swap import Swap


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("tables")) as site:
        yield site


@pytest.fixture
def swap(monkeypatch):
    """Somebody else's game, added while the server runs."""
    monkeypatch.setitem(games._added, Swap.name, Swap)
    return Swap
