"""What each of the two games shows and says. Nothing here decides a move."""
