"""`python -m language.update [CODE...]` brings every catalogue up to the source, and begins one for each new code."""

import sys
from pathlib import Path

from babel.messages import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from language.catalogue import CATALOGUES

ROOT = Path(__file__).parents[1]
PACKAGES = "bot", "engine", "language", "play", "plumbing", "render", "web"
MARKERS = {"tr": None, "Phrase": None, "locale_str": None, "tr_as": ((1, "c"), 2), "plural": (1, 2), "Plural": (1, 2)}


def extracted() -> Catalog:
    english = Catalog()
    for package in PACKAGES:
        found = extract_from_dir(ROOT / package, keywords=MARKERS, comment_tags=["Note:"], strip_comment_tags=True)
        for file, line, message, notes, meaning in found:
            english.add(message, locations=[(f"{package}/{file}", line)], auto_comments=notes, context=meaning)
    return english


def update(file: Path, english: Catalog) -> None:
    catalogue = Catalog(file.stem, project="wildflower-solitaire", header_comment="", fuzzy=False)
    if file.exists():
        with file.open("rb") as old:
            catalogue = read_po(old)
    catalogue.update(english, update_creation_date=False)
    with file.open("wb") as new:
        write_po(new, catalogue, width=0, ignore_obsolete=True, include_lineno=False)


if __name__ == "__main__":
    source = extracted()
    for each in {*CATALOGUES.glob("*.po"), *(CATALOGUES / f"{code.replace('-', '_')}.po" for code in sys.argv[1:])}:
        update(each, source)
