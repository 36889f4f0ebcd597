"""What a front end asks: the game that a question is about, and how the work on it is followed and shared."""
