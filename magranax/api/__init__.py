"""The JSON API. It holds no rule, and all that it offers is promised for good: see docs/api.md."""

PREFIX = "/api/"
