"""Who may give which command (rules 14.2 and 14.3). A GM may give any, and so may the app."""

from django.core.exceptions import PermissionDenied

from campaign.engine.battle import missions, pregame, reports, sizes
from campaign.engine.battle.players import NamePlayers
from campaign.engine.commands import ArmyCommand, Command
from campaign.engine.nights.byes import ClaimBye
from campaign.engine.nights.challenges import AcceptChallenge, Challenge, DeclineChallenge
from campaign.engine.nights.games import RecordGame
from campaign.engine.steps.start import Withdraw
from campaign.models import Army, Attack, By, Campaign, Member
from campaign.models.people import People, side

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
_NOT_PLAYING = "Only those who play this battle for that army, or a GM, may do that."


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
    match command:
        case Withdraw() if player in people.team(army):
            return (
                "" if player in people.captains(army) else "Only the captain may withdraw the army."
            )
        case RecordGame():
            theirs = command.attackers if army == command.attacker else []
            played = [*theirs, *(command.defenders if army == command.defender else [])]
            return (
                ""
                if player.number in played
                else "Only those who played a game, or a GM, may record it."
            )
        case Challenge() if player.number in command.attackers and player in people.team(army):
            return ""
        case AcceptChallenge() | DeclineChallenge():
            return _not_in_challenge(people, player, command)
        case ClaimBye() if player in people.with_bye(army):
            return ""
    number = getattr(command, "attack", None)
    battle = people.campaign.attacks.filter(number=number).first() if number else None
    if battle is None or army not in (battle.attacker, battle.defender):
        return _not_deciding(people, player, army)
    return _not_in_battle(people, player, command, battle)


def _not_in_battle(people: People, player: Member, command: ArmyCommand, battle: Attack) -> str:
    army = command.army
    if isinstance(command, NamePlayers):
        team = [member.number for member in people.team(army)]
        if not set(command.people) <= {*team, *side(battle, army)}:
            return "Only a GM may name players from another team."
        if battle.result and player not in people.at_table(battle, army):
            return _NOT_PLAYING
        if list(command.people) == [player.number] and not side(battle, army):
            return ""  # Anyone in the team may take a side that nobody has.
    if isinstance(command, _AT_THE_TABLE):
        return "" if player in people.at_table(battle, army) else _NOT_PLAYING
    return "" if player in people.own_players(battle, army) else _not_deciding(people, player, army)


def _not_in_challenge(
    people: People, player: Member, command: AcceptChallenge | DeclineChallenge
) -> str:
    """Only those challenged accept. Whoever decides for either army may also call it off."""
    army, challenge = command.army, people.challenge(command.challenge)
    if challenge is None:  # The rules will say that it has closed.
        return "" if player in people.team(army) else _NOT_THEIRS
    if army == challenge["asked"] and player in people.challenged(command.challenge):
        return ""
    if isinstance(command, AcceptChallenge):
        return "Only those who were challenged, or a GM, may accept."
    if player.number in challenge["attackers"] and army == challenge["attacker"]:
        return ""
    return _not_deciding(people, player, army)


def _not_deciding(people: People, player: Member, army: int) -> str:
    if player in people.deciders(army):
        return ""
    return "Your captain makes that decision." if player in people.team(army) else _NOT_THEIRS
