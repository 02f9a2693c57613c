"""What a GM may change for one campaign. The defaults are the rules as written."""

from dataclasses import dataclass

MIN_ARMIES = 2
MAX_ARMIES = 12


@dataclass(frozen=True, slots=True)
class Settings:
    starting_artifacts: int = 8  # 1.4
    starting_hexes: int = 5  # 2.3
    deploy_one_at_a_time: bool = False  # 2.3
    first_turn: int = 1  # 2.3: later for a campaign begun on paper
    one_battle_at_a_time: bool = False  # 3.1
    appraisal_every: int = 3  # 3.6
    attacked_limit: int | None = None  # 3.7
    away_limit: int = 2  # 3.7
    minor_margin: int = 1  # 5
    major_margin: int = 4
    slaughter_margin: int = 6
    defender_claims: bool = False  # 5.4
    appraisals_count: bool = False  # 6.1
    confirmed_at: int = 4  # 6.2
    marked_needed: int | None = None  # 8.5: None is all of them
    elimination: bool = True  # 9.1
    earliest_end: int = 12  # 9.2
    last_turn: int | None = 18  # 9.2
