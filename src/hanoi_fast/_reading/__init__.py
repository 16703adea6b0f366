"""Text to lists of moves, for both engines. Nothing is replayed here, and nothing is repaired.

    folding      long runs of one shape are scanned, and cut out of the text
    marks        the answer is found, and what is struck out is blanked
    tokens       what is left becomes tokens, by the `lexicon`
    recognisers  each claims the tokens that it understands, as moves, states or frames
    blocks       blank lines, fences and headings cut the page, and its prose is passed over
    gathering    the moves become lists, and `roles` says what their other numbers are
    accounting   in a list's blocks, a label that is in no move and no `remarks` is a doubt

`reader` runs the stages from the tokens on. What needs a referee is in `_checking/`.
"""
