"""The kinds of step. Each says which dice it needs, where each roll leads, and how to tell it.

A rule set's steps are linked to each other, and those links are the only record of a mugging's sequence.
Play follows the one that the roll picks, and the odds follow them all.
"""
