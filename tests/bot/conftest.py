import pytest


@pytest.fixture
def admin(world):
    return world.join("Admin", manage_guild=True)
