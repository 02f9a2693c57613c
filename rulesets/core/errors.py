class BadInput(ValueError):
    """A question that cannot be answered. `field` is a path such as `weapons[0].attacks`."""

    def __init__(self, field: str, cause: str) -> None:
        super().__init__(field, cause)
        self.field = field
        self.cause = cause

    def __str__(self) -> str:
        return f"{self.field}: {self.cause}"


def quoted(value: object) -> str:
    """What was typed, short enough for a message."""
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = str(value)
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"
