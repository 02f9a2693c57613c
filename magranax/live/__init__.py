"""Live pages: one stream of server-sent events tells each open page when to refresh its parts."""
