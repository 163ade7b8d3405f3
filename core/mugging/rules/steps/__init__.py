"""The kinds of step. Each says which dice it needs, where each roll leads, and its transcript lines.

A rule set's steps are linked to each other, and those links are the only record of a mugging's sequence.
Play follows the link for the roll that was made, and the odds follow every link.
"""
