"""What both sides stand on: value types and argument checks. Nothing here makes a move."""
