"""What users store: board files, saved games and words."""
