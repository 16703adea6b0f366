"""`check` for both sides: takes moves in any form, and words what a side's referee finds."""
