from functools import partial

import pytest
from scene import Scene


@pytest.fixture(params=[False, True], ids=["rightward", "mirrored"])
def scene(request):
    return partial(Scene, request.param)
