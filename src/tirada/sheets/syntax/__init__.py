"""The shape of typed text, whatever the game: rows, tokens and entries."""
