"""Text to moves, for both sides. It makes one pass, in bounded memory, and evaluates nothing.

source -> document -> brackets, tables -> phrases -> words; each list found is a `MoveList`.
"""
