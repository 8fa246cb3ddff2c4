"""Discord's Markdown, as a tree from which the page builds elements. No HTML is read or written."""

import re
from collections.abc import Mapping

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.tree import SyntaxTreeNode

from stand_in.payloads import Json

Node = str | Json
SMALL = "-# "
_REFERENCE = re.compile(
    r"<(?:t:(?P<at>-?\d{1,12})(?::(?P<style>[tTdDfFsSR]))?"
    r"|(?P<sign>[@#])[!&]?(?P<mentioned>\d+)"
    r"|(?P<command>/[\w -]+):\d+"
    r"|a?:(?P<emoji_name>\w+):(?P<emoji>\d+))>",
    re.ASCII,
)


def parse(text: str, names: Mapping[str, str], emoji: Mapping[str, str]) -> list[Node]:
    """Parse the text. `names` maps ids to users, roles and channels, and `emoji` maps ids to pictures' addresses."""

    def nodes(parent: SyntaxTreeNode) -> list[Node]:
        return [node for child in parent.children for node in convert(child)]

    def convert(node: SyntaxTreeNode) -> list[Node]:
        match node.type:
            case "text":
                return [node.content]
            case "reference":
                return [_referred_to(node.meta, names, emoji)]
            case "code_inline":
                return [{"tag": "code", "children": [node.content]}]
            case "fence":
                return [{"tag": "pre", "children": [node.content.removesuffix("\n")]}]
            case "link" if re.match("https?://", address := str(node.attrs["href"])):
                return [{"tag": "a", "href": address, "children": nodes(node)}]
            case "inline" | "link":
                return nodes(node)
            case "ordered_list":
                return [{"tag": "ol", "start": node.attrs.get("start", 1), "children": nodes(node)}]
            case _:
                return [{"tag": "u" if node.markup == "__" else node.tag, "children": nodes(node)}]

    return nodes(SyntaxTreeNode(_PARSER.parse(text)))


def _referred_to(found: Json, names: Mapping[str, str], emoji: Mapping[str, str]) -> Node:
    if found["at"]:
        return {"tag": "time", "at": int(found["at"]), "style": found["style"] or "f"}
    if found["emoji"]:
        name = f":{found['emoji_name']}:"
        return {"tag": "emoji", "src": emoji[found["emoji"]], "alt": name} if found["emoji"] in emoji else name
    return {
        "tag": "mention",
        "children": [found["command"] or found["sign"] + names.get(found["mentioned"], "unknown")],
    }


def _reference(state: StateInline, silent: bool) -> bool:
    if not (found := _REFERENCE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("reference", "", 0).meta = found.groupdict()
    state.pos = found.end()
    return True


def _small_text(state: StateBlock, line: int, _end: int, silent: bool) -> bool:
    text = state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]
    if not text.startswith(SMALL):
        return False
    if not silent:
        state.push("small_open", "small", 1)
        inline = state.push("inline", "", 0)
        inline.content, inline.children = text.removeprefix(SMALL).strip(), []
        state.push("small_close", "small", -1)
        state.line = line + 1
    return True


_PARSER = MarkdownIt("zero", {"html": False})
_PARSER.enable(["heading", "fence", "list", "blockquote"])
_PARSER.enable(["newline", "escape", "backticks", "emphasis", "strikethrough", "link", "autolink"])
_PARSER.block.ruler.before("list", "small_text", _small_text, {"alt": ["paragraph", "blockquote", "list"]})
_PARSER.inline.ruler.before("autolink", "reference", _reference)
