"""Who may give which command (rules 14.2 and 14.3). A GM may give any, and so may the app."""

from django.core.exceptions import PermissionDenied

from campaign.engine.battle import missions, pregame, reports, sizes
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.steps.start import Withdraw
from campaign.models import Army, By, Campaign, Member
from campaign.models.people import People

# For those who play the battle, stand-ins included. Its other commands commit the army.
_AT_THE_TABLE = (
    reports.Report,
    reports.Confirm,
    reports.Dispute,
    sizes.AgreeSize,
    missions.SetMission,
    missions.RollForMission,
    pregame.RollObjectivePlay,
    pregame.RollInitiative,
    pregame.ChooseFirst,
    pregame.RollSeize,
)

_NOT_THEIRS = "That is another player's decision."


def check(
    campaign: Campaign, actor: Member | By, command: Command | None, open_to: Army | Member | None
) -> None:
    """With no command the change is an edit, which a player may make only if it is open to them."""
    if isinstance(actor, Member) and actor.campaign_id != campaign.pk:
        raise PermissionDenied("You are not in this campaign.")
    if not isinstance(actor, Member) or actor.is_gm or actor == open_to:
        return
    people = People(campaign)
    if isinstance(open_to, Army):
        why = _not_deciding(people, actor, open_to.number)
    else:
        why = objection(people, actor, command)
    if why:
        raise PermissionDenied(why)


def objection(people: People, player: Member, command: Command | None) -> str:
    """Why the command is not this person's to give as a player. Empty if it is."""
    if not isinstance(command, ArmyCommand):
        return "Only a GM may do that."
    army = command.army
    if isinstance(command, Withdraw) and player in people.team(army):
        return "" if player in people.captains(army) else "Only the captain withdraws the army."
    number = getattr(command, "attack", None)
    battle = people.campaign.attacks.filter(number=number).first() if number else None
    if battle is None or army not in (battle.attacker, battle.defender):
        return _not_deciding(people, player, army)
    if isinstance(command, _AT_THE_TABLE):
        if player in people.at_table(battle, army):
            return ""
        return "Only those who play this battle for that army, or a GM, may do that."
    if player in people.own_players(battle, army):
        return ""
    return _not_deciding(people, player, army)


def _not_deciding(people: People, player: Member, army: int) -> str:
    if player in people.deciders(army):
        return ""
    return "Your captain makes that decision." if player in people.team(army) else _NOT_THEIRS
