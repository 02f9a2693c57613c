"""The Dawn Assault mission: its set-up, its length and its scoring."""

from rulesets.core.errors import BadInput

QUARTERS = 4
POINTS_A_QUARTER = 2
SURE_TURNS = 4
FURTHER_TURNS = (2, 4)  # the D6 roll that each needs
DEPLOYMENT_ORDER = ("heavy support", "troops", "elites", "HQ", "fast attack")

SET_UP = (
    (
        "Quarters",
        "Split the table into four. The winner of a roll-off picks a quarter to deploy in, and"
        " the enemy takes the one diagonally across.",
    ),
    (
        "Deployment",
        "The loser of that roll places first, and then you alternate, one choice at a time, in"
        f' this order: {", ".join(DEPLOYMENT_ORDER)}. Nothing starts within 18" of the enemy.',
    ),
    (
        "Infiltrators",
        'They are placed last, anywhere 18" or more from the enemy. If both sides have them, roll'
        " off for who places first. Deep strike is allowed.",
    ),
    ("First turn", "The winner of another roll-off chooses to go first or second."),
    ("Night", "The first turn is fought by the night fighting rules. Then the sun is up."),
    ("Length", "Four turns are played, then a fifth on a roll of 2+, then a sixth on 4+."),
    ("Falling back", "Units fall back towards the nearest table edge of their own quarter."),
    (
        "Winning",
        "You hold a quarter if you have a mobile vehicle there, or infantry, bikes or cavalry above"
        " half strength, and the enemy has none. The side that holds more quarters wins. In a"
        f" campaign each is worth {POINTS_A_QUARTER} victory points.",
    ),
)


def victory_points(attacker_quarters: int, defender_quarters: int) -> tuple[int, int]:
    held = (attacker_quarters, defender_quarters)
    if min(held) < 0:
        raise BadInput("quarters", "A side cannot hold fewer than 0 quarters.")
    if sum(held) > QUARTERS:
        raise BadInput("quarters", f"The table has {QUARTERS} quarters, not {sum(held)}.")
    return attacker_quarters * POINTS_A_QUARTER, defender_quarters * POINTS_A_QUARTER
