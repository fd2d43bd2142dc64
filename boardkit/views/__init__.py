"""Pictures and widgets. They know a game only by what it tells them, as data."""
