"""An army is broken when a quarter of its models, or fewer, are left at the end of a turn."""


def break_point(models: int) -> int:
    """The most models that an army of this size can have left and be broken."""
    return models // 4


def losses_to_break(models: int) -> int:
    return models - break_point(models)


def is_broken(models: int, left: int) -> bool:
    return left <= break_point(models)
