"""The third stage: it gathers the moves into lists, and chooses the one that counts."""
