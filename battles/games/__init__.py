"""Games that players set up for themselves by club nights: challenges, and games just played."""
