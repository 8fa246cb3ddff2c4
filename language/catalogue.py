"""The languages that the bot speaks: English, and one for each `.po` file."""

import io
from dataclasses import dataclass, field
from functools import cache, cached_property, lru_cache
from gettext import GNUTranslations, NullTranslations
from pathlib import Path

from babel import Locale, localedata
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po

CATALOGUES = Path(__file__).parent / "catalogues"


@dataclass(frozen=True)
class Language:
    code: str  # the locale by which it writes dates and numbers, such as es_419
    catalogue: Path | None = field(default=None, repr=False)

    @cached_property
    def locale(self) -> Locale:
        return Locale.parse(self.code)

    @cached_property
    def translations(self) -> NullTranslations:
        return _compiled(self.catalogue) if self.catalogue else NullTranslations()

    @property
    def name(self) -> str:
        """The language's own name for itself, such as Español."""
        return (self.locale.get_language_name() or self.code).capitalize()

    def __reduce__(self) -> tuple[type["Language"], tuple[str, Path | None]]:
        """Pickles a language without its cached translations, for the solver's process, which draws replays."""
        return Language, (self.code, self.catalogue)


ENGLISH = Language("en_GB")


def offered() -> list[Language]:
    return [ENGLISH, *(language_for(file.stem) for file in sorted(CATALOGUES.glob("*.po")))]


@lru_cache(maxsize=128)
def language_for(locale: str) -> Language:
    """Finds the language for a code from Discord, a browser or the database. One with no catalogue gets English."""
    code, files = locale.replace("-", "_"), {file.stem: file for file in CATALOGUES.glob("*.po")}
    if not (file := files.get(code) or files.get(code.partition("_")[0])):
        return ENGLISH
    return Language(code if code in localedata.locale_identifiers() else file.stem, file)


@cache
def _compiled(catalogue: Path) -> GNUTranslations:
    """Compiles a catalogue in memory, so that an edited one needs no build step."""
    compiled = io.BytesIO()
    with catalogue.open("rb") as file:
        write_mo(compiled, read_po(file))
    compiled.seek(0)
    return GNUTranslations(compiled)
