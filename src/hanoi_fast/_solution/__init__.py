"""`Solution`, its slices, and their ways into buffers, tables and files."""
