from render.fans import prairie
from render.fans.faces import FULL_FACES
from render.fans.festival import festival, motif
from render.fans.layout import FansLayout
from render.fans.puzzle_layout import puzzle_layout
from render.fans.words import FansWords
from render.parts.family import Family

FANS = Family(prairie.THEME, FansWords(), FansLayout, FULL_FACES, prairie.horizon, festival, motif, puzzle_layout)
