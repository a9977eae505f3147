import pytest

from tests.support.vaults import open_vault


@pytest.fixture
def vault(home):
    """An open vault in this process."""
    return open_vault(home)
