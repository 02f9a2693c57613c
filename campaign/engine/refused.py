class Refused(Exception):
    """A move that may not be made.

    `code` tells a program why, and never changes. `message` tells the player. `rule` is the
    number of the rule that forbids the move, if a rule does.
    """

    def __init__(self, code: str, message: str, rule: str = "") -> None:
        super().__init__(code, message, rule)
        self.code = code
        self.message = message
        self.rule = rule

    def __str__(self) -> str:
        return f"{self.message} (rule {self.rule})" if self.rule else self.message


def check_switch(is_on: bool, what: str) -> None:
    if not is_on:
        raise Refused("switched-off", f"This campaign is played without {what}.")
