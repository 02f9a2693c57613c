class Refused(Exception):
    """A move that may not be made, in words for the army, with its rule's number if any."""

    def __init__(self, rule: str, message: str) -> None:
        super().__init__(rule, message)
        self.rule = rule
        self.message = message

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})" if self.rule else self.message
