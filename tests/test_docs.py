"""Whatever the manual points at exists."""

import re
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page):
    return MarkdownIt().enable("table").parse(page.read_text(encoding="utf-8"))


def spans(page, kind):
    return [span for block in blocks(page) for span in block.children or () if span.type == kind]


def anchors(page):
    """As GitHub makes them."""
    found = blocks(page)
    headings = [found[index + 1].content for index, block in enumerate(found) if block.type == "heading_open"]
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@each_page
def test_links_lead_somewhere(page):
    links = [span.attrs["href"] for span in spans(page, "link_open")]
    links += [span.attrs["src"] for span in spans(page, "image")]
    links += re.findall(r'<img src="([^"]+)"', page.read_text(encoding="utf-8"))
    for link in links:
        if "://" in link:
            continue
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors(target), link


@each_page
def test_paths_exist(page):
    """A path starts at the root, or in a folder that the page has named before it."""
    folders = [ROOT]
    for span in spans(page, "code_inline"):
        for path in paths_in(span.content):
            found = [folder / path for folder in folders if (folder / path).exists()]
            assert found, path
            folders += [place for place in found if place.is_dir()]


def paths_in(code):
    modules = re.findall(r"python -m ((?:benchmarks|makers|tests)[\w.]+)", code)
    paths = [module.replace(".", "/") + ".py" for module in modules]
    for word in code.split():
        is_source = re.fullmatch(r"[\w/-]+\.(py|js|css|sql|toml|txt|md)", word)
        is_in_a_folder = re.fullmatch(r"[\w.-]+/[\w/-]*", word) and not word.startswith((".venv", "Europe/"))
        if is_source or is_in_a_folder:
            paths.append(word)
    return paths
