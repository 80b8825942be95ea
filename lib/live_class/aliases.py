"""Friendly names for learners. None says anything about how clever its owner is, or how they look."""

import random
from collections.abc import Collection

MOODS = """Amber Bold Brave Breezy Bright Calm Cheery Cosmic Cosy Curious Daring Eager Frosty Gentle Golden Jolly Kind
Lively Lucky Merry Mighty Misty Nimble Polar Silver Snowy Sunny Swift"""
ANIMALS = """Albatross Badger Crane Dolphin Falcon Finch Fox Gecko Heron Ibis Kiwi Koala Lark Lynx Narwhal Orca Otter
Owl Panda Pelican Penguin Petrel Puffin Robin Seal Tern Tiger Wren"""
NAMES = frozenset(f"{mood} {animal}" for mood in MOODS.split() for animal in ANIMALS.split())


def choose(taken: Collection[str]) -> str:
    return random.choice(list(NAMES.difference(taken) or NAMES))
