"""What an export holds and what it leaves out. A test fails for a model or field in neither.

This is the file format. Any change to it, once released, needs a step in `upgrades`.
"""

from dataclasses import dataclass
from typing import Any

from django.apps import apps


@dataclass(frozen=True)
class Table:
    label: str  # the model's
    kept: str  # the columns in the file
    left_out: str = ""  # these start afresh
    path: str = "campaign"  # from a row to its campaign
    setup: bool = False  # whether the next campaign can reuse it

    @property
    def model(self) -> Any:
        return apps.get_model(self.label)

    @property
    def fields(self) -> list[Any]:
        return [self.model._meta.get_field(name) for name in self.kept.split()]


_BONUS = "percent primary_hq elites support seize"

# By their names in the file. A table comes after those that it points to.
TABLES = {
    "campaign": Table(
        "campaign.Campaign",
        """name public preset rosters ruleset created
        starting_artifacts starting_hexes deploy_one_at_a_time first_turn one_battle_at_a_time
        appraisal_every attacked_limit away_limit minor_margin major_margin slaughter_margin
        defender_claims appraisals_count confirmed_at marked_needed elimination earliest_end
        last_turn phase turn appraisal queue rolled reconsolidating final_turn
        last_entry last_attack last_loan last_army last_rewind""",
        left_out="slug secret invite edition copied_by last_waiting",
        path="pk",
        setup=True,
    ),
    "members": Table("campaign.Member", "number name is_gm", left_out="user"),
    "worlds": Table("campaign.World", "number code name kind", setup=True),
    "hexes": Table(
        "campaign.Hex",
        f"""world code row column tile points name description {_BONUS}
        owner held fortified storm artifact""",
        setup=True,
    ),
    "artifacts": Table("campaign.Artifact", f"number name description {_BONUS}", setup=True),
    "factions": Table(
        "campaign.Faction",
        """slug name rating species backstory primary_hq secondary_hq elites basic support
        fortify barrages veterans heroic_regiments warp_storm blessings battle_barge
        chapter_mastery big_waaagh little_waaagh webway mobile greater_good mercenary_tactics
        depth seize always_attacker fleet_of_foot""",
        setup=True,
    ),
    "objectives": Table(
        "campaign.Objective",
        "faction aim stage_order any_condition",
        path="faction__campaign",
        setup=True,
    ),
    "conditions": Table(
        "campaign.Condition",
        "objective stage kind amount tile scope world hex tiers",
        path="objective__faction__campaign",
        setup=True,
    ),
    "armies": Table(
        "campaign.Army",
        """number member faction name colour god
        autopilot wished_position automatic_takeovers no_moves
        status position order_dice to_deploy cap attacked bans away away_in reconsolidations
        artifacts souls hqs_slain sacrifices marked stages completed failed may_fortify may_storm
        takeovers moves webway_moves barge_used confirmed_attacked failstates_fought""",
        left_out="invite",
    ),
    "attacks": Table(
        "campaign.Attack",
        """number kind attacker defender hex points turn place attacker_tiles defender_tiles line
        origin aim due_turn stage boosts mission rolls first result reporter revision decided_turn
        held_before claimant claims claimed undone""",
    ),
    "loans": Table("campaign.Loan", "number lender borrower world choice terms status undone"),
    "entries": Table(
        "campaign.Entry",
        """number at turn appraisal by member army_number attack own_battle note events
        created changes rewound_to undone""",
        left_out="hexes armies",
    ),
    "deadlines": Table(
        "campaign.Deadlines",
        "map_minutes confirm_minutes battle_minutes unplayed",
        left_out="paused",
        setup=True,
    ),
    "appointments": Table("campaign.Appointment", "attack at place noted", path="attack__campaign"),
    "news": Table("campaign.News", "entry title text", path="entry__campaign"),
    "reports": Table("battles.Report", "attack entry kind result comment", path="attack__campaign"),
    "write_ups": Table("battles.WriteUp", "attack member text at", path="attack__campaign"),
    "photos": Table(
        "battles.Photo",
        "attack member caption image at",
        left_out="token thumbnail width height",
        path="attack__campaign",
    ),
    "rewards": Table("battles.Reward", "number name cost description offered", setup=True),
    "units": Table(
        "battles.Unit",
        "number army name role full_strength points exception species equipment rank removed",
    ),
    "battle_rosters": Table(
        "battles.BattleRoster", "attack army changed losses_at", path="attack__campaign"
    ),
    "fieldings": Table(
        "battles.Fielding",
        "roster unit role full_strength points exception fielded left fled ticked struck_off",
        path="unit__campaign",
    ),
    "reinforcements": Table("battles.Reinforcement", "unit added at", path="unit__campaign"),
    "resizings": Table("battles.Resizing", "unit before after at", path="unit__campaign"),
    "purchases": Table("battles.Purchase", "unit name cost description at", path="unit__campaign"),
    "hero_requests": Table(
        "battles.HeroRequest",
        "unit rank squads deeds status points answer at",
        path="unit__campaign",
    ),
}

LEFT_OUT = {
    "magranax.User": "Accounts belong to the site.",
    "magranax.Site": "So do its own settings.",
    "magranax.Receipt": "They are of forms that were sent to this site.",
    "campaign.Preferences": "They belong to an account.",
    "campaign.Webhook": "Its address is a secret, and a copy must not post to the club's channel.",
    "campaign.Notice": "The outbox is this site's to send.",
    "campaign.Forecast": "It can be run again.",
    "campaign.Waiting": "Worked out again, so that everyone's time starts afresh.",
}
