"""The steps of play, each with the decision that it asks for."""
