import pytest
from retro.machines import MACHINES


@pytest.fixture(params=MACHINES, ids=lambda machine: machine.TARGET)
def machine(request):
    """Each processor in turn."""
    return request.param
