"""What a bit of text means by itself. Every stage asks here, and nothing here keeps a place."""
