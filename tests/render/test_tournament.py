import pytest

from render.tournament import Step, draw_bed, draw_podium, drawable


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Coupe d’été", "Coupe d’été"),
        ("Cafe\u0301 Кубок Ωμέγα", "Café Кубок Ωμέγα"),
        ("🏆 Cup 👩‍👩‍👧 ♥️", "Cup"),
        ("𝓕𝓪𝓷𝓬𝔂\n\u202ecup", "Fancy cup"),
        *((name, "") for name in ("週末 Cup", "بطولة", "प्रतियोगिता", "🏆🏆", "\u200b", "!!!")),
    ],
)
def test_only_what_the_font_has_is_drawn(name, drawn):
    assert drawable(name) == drawn


def test_a_name_that_cannot_be_drawn_gives_way_to_plain_words():
    assert draw_bed("大会", "Tournament", 3, 0, 1) == draw_bed("", "Tournament", 3, 0, 1)
    assert draw_bed("Cup", "Tournament", 3, 0, 1) != draw_bed("", "Tournament", 3, 0, 1)
    unnamed, foreign, named = (draw_podium("Cup", "", [Step(1, name, 25)]) for name in ("", "山田", "Ann"))
    assert unnamed == foreign != named
