from render.freecell import coast
from render.freecell.faces import FULL_FACES
from render.freecell.festival import festival, motif
from render.freecell.layout import FreeCellLayout
from render.freecell.words import FreeCellWords
from render.parts.family import Family

FREECELL = Family(coast.THEME, FreeCellWords(), FreeCellLayout, FULL_FACES, coast.banner, festival, motif)
