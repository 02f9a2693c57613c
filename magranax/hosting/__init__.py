"""Running the site: the server, its address and environment, the data folder and the clock."""
