"""Questions about any game: where pieces can go, who wins, and what is best."""
