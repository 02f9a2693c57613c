"""Club nights: their dates, who is coming, and the clock that runs them."""
