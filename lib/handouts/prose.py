"""A lesson's Markdown as plain data for the template. Only formulas become Typst code."""

import re
from typing import Any

import tylax
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

Node = dict[str, Any]

PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True})
PARSER.enable(["table", "smartquotes"]).use(dollarmath_plugin)
BRACKET_SIZE = re.compile(r"\\[bB]igg?[lr]?(?![a-zA-Z])")


def _formula(latex: str) -> str:
    # tylax would drop a bracket along with its size, and Typst sizes brackets by itself.
    return tylax.latex_to_typst(BRACKET_SIZE.sub(" ", latex), options=tylax.L2TOptions(frac_to_slash=False))


def _node(node: SyntaxTreeNode) -> Node:
    if node.type in ("math_inline", "math_block"):
        return {"kind": node.type, "text": _formula(node.content)}
    if node.children:
        return {"kind": node.type, "children": [_node(child) for child in node.children]}
    return {"kind": node.type, "text": node.content}


def blocks(markdown: str) -> list[Node]:
    """Paragraphs, lists, tables and displayed formulas."""
    return [_node(node) for node in SyntaxTreeNode(PARSER.parse(markdown)).children]


def phrase(markdown: str) -> list[Node]:
    """Words that go inside a line."""
    return [_node(node) for node in SyntaxTreeNode(PARSER.parseInline(markdown)).children]


def plain(nodes: list[Node]) -> str:
    """The words without their styling."""
    return "".join(plain(node["children"]) if "children" in node else node["text"] for node in nodes)
