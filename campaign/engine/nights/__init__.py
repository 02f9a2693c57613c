"""Club nights: pairing, the games that players start themselves, and closing (section 12)."""
