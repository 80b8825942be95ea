"""A lesson's Markdown as plain data for the template. Formulas go as MathML's tree, so nothing is ever code."""

import re
from html import unescape
from typing import Any
from xml.etree.ElementTree import Element

from latex2mathml.converter import convert_to_element
from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode
from mdit_py_plugins.dollarmath import dollarmath_plugin

from lib.lesson_kit.text import without_term_marks

Node = dict[str, Any]

PARSER = MarkdownIt("commonmark", {"html": False, "typographer": True})
PARSER.enable(["table", "smartquotes"]).use(dollarmath_plugin)
UNBROKEN = re.compile(r" (?=[+−=×] )|(?<= [+−=×]) |(?<=\d) (?=mm)")  # spaces in a sum, and before a unit


def _mathml(element: Element) -> Node:
    if len(element):
        return {"kind": element.tag, "children": [_mathml(child) for child in element]}
    return {"kind": element.tag, "text": unescape(element.text or ""), **element.attrib}


def _node(node: SyntaxTreeNode) -> Node:
    if node.type in ("math_inline", "math_block"):
        return {"kind": node.type, "children": [_mathml(part) for part in convert_to_element(node.content)]}
    if node.children:
        return {"kind": node.type, "children": [_node(child) for child in node.children]}
    return {"kind": node.type, "text": UNBROKEN.sub("\N{NO-BREAK SPACE}", node.content)}


def blocks(markdown: str) -> list[Node]:
    """Paragraphs, lists, tables and displayed formulas."""
    return [_node(node) for node in SyntaxTreeNode(PARSER.parse(without_term_marks(markdown))).children]


def phrase(markdown: str) -> list[Node]:
    """Words that go inside a line."""
    return [_node(node) for node in SyntaxTreeNode(PARSER.parseInline(without_term_marks(markdown))).children]
