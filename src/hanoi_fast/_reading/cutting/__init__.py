"""The first stage: it cuts a text into clauses, states and structure."""
