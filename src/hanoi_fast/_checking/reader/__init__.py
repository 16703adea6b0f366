"""Text to moves, for both sides. It makes one pass, in bounded memory, and evaluates nothing.

From large to small: source, document, passage, brackets and tables, phrases, roles, words.
Each list that is found is a `MoveList`, and they compete.
"""
