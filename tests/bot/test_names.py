import pytest

from bot import ui
from bot.names import plain
from stand_in.components import length_of

AWKWARD = ["@" * 32, "🌸" * 32, "♠" * 32, "é" + ":" * 31]


@pytest.mark.parametrize("name", AWKWARD)
@pytest.mark.parametrize("longest", [20, 32])
def test_a_name_is_measured_as_it_is_sent(name, longest):
    assert longest - 3 < length_of(ui.text(plain(name, longest)).content) <= longest


@pytest.mark.parametrize("name", AWKWARD)
def test_twenty_names_leave_half_of_a_message_free(name):
    assert 20 * length_of(ui.text(plain(name)).content) <= 2000
