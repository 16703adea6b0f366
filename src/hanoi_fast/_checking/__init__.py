"""`check` for both sides. Imports run from `inputs` to `reader` to `judge`."""
