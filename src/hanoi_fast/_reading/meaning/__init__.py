"""The second stage: each clause becomes moves or mere words, by how its shape repeats."""
