"""What importing a map file does to the campaign's armies."""

from collections import Counter
from collections.abc import Iterator

from campaign.data.colours import COLOURS
from campaign.journal.entries import Actor
from campaign.lobby import enrolment
from campaign.lobby.forms import USUAL_COLOURS
from campaign.maps.files.owners import split_owner
from campaign.maps.relocation import Moves
from campaign.models import Army, Campaign
from campaign.models.campaign import new_invite
from campaign.web.files.raw import BadFile
from campaign.web.files.text import fold, quoted

from .owners import armies_of, owner_names


class ArmyPlan:
    """An army for each owner in the file, and what becomes of those that the file drops."""

    def __init__(self, campaign: Campaign, owners: dict[str, str], moves: Moves) -> None:
        """`owners` is each hex's owner in the file. Raises BadFile if one cannot have an army."""
        self.campaign = campaign
        self.factions = {faction.slug: faction for faction in campaign.factions.all()}
        armies, wanted = armies_of(campaign), set(owners.values())
        names = owner_names(armies)
        self.by_owner = {names[a.number]: a for a in armies if names[a.number] in wanted}
        self.renamed: dict[Army, str] = {}
        self.removed: list[Army] = []
        self.emptied: list[Army] = []
        on_the_map = {hex.owner for hex in moves.old.hexes.values()}
        for army in armies:
            if army.number in on_the_map and names[army.number] not in wanted:
                if owner := self._new_name(army, owners, moves):
                    self.by_owner[owner], self.renamed[army] = army, split_owner(owner)[0]
                elif wanted and not army.has_player and not army.units.exists():
                    self.removed.append(army)
                else:
                    self.emptied.append(army)
        staying = [army for army in armies if army not in self.removed]
        if problems := list(self._add_armies(wanted - self.by_owner.keys(), staying)):
            raise BadFile(*problems)

    def _new_name(self, army: Army, owners: dict[str, str], moves: Moves) -> str:
        """The file's new name for an army: the owner of its faction that has most of its hexes."""
        heirs = Counter(
            owners.get(now.id, "") for was, now in moves.pairs() if was.owner == army.number
        )
        for owner, count in heirs.most_common(1):
            name, slug = split_owner(owner)
            is_new = name and owner not in self.by_owner
            if is_new and slug == army.faction.slug and 2 * count >= heirs.total():
                return owner
        return ""

    def _add_armies(self, owners: set[str], armies: list[Army]) -> Iterator[str]:
        """Gives each owner an unsaved army, and yields a problem for each that cannot have one."""
        playing = Counter(army.faction.slug for army in armies)
        names = {fold(self.renamed.get(army, army.name)) for army in armies}
        taken = {army.colour for army in armies if not army.out}
        for owner in sorted(owners, key=lambda owner: (bool(split_owner(owner)[0]), owner)):
            own_name, slug = split_owner(owner)
            name = own_name or self.factions[slug].name
            free = [colour for colour in reversed(COLOURS) if colour not in taken]
            if not own_name and playing[slug] > 1:
                yield f"Several armies play {name}. Under owner, give each army's own name."
            elif fold(name) in names:
                yield f"Two armies would be called {quoted(name)}. Rename one of them."
            elif not free:
                yield f"There is no room for {quoted(name)}: the campaign is full (2.1)."
            else:
                colour = USUAL_COLOURS[slug] if USUAL_COLOURS.get(slug) in free else free[0]
                self.by_owner[owner] = Army(faction=self.factions[slug], name=name, colour=colour)
                names.add(fold(name))
                taken.add(colour)

    def changes(self) -> list[str]:
        """What the import would change about the campaign's existing armies, in sentences."""
        return [
            *(f"The army {army} will be renamed {name}." for army, name in self.renamed.items()),
            *(
                f"The army {army} is not in this file and has no player, so it will be removed."
                for army in self.removed
            ),
            *(
                f"The army {army} is not in this file, so it will lose its hexes and deploy anew."
                for army in self.emptied
            ),
        ]

    def carry_out(self, actor: Actor) -> dict[str, int]:
        """Saves the armies, with invites for those with no player. Returns each owner's number."""
        campaign, numbers = self.campaign, {}
        for army in self.removed:
            enrolment.remove_army(campaign, actor, army)
        for army, name in self.renamed.items():
            enrolment.change_army(campaign, actor, army, army.faction, name, army.colour, army.god)
        for owner, army in self.by_owner.items():
            if army.pk is None:
                army = enrolment.add_army(campaign, actor, army.faction, army.name, army.colour)
            if not army.has_player:
                campaign.armies.filter(pk=army.pk, invite="").update(invite=new_invite())
            numbers[owner] = army.number
        return numbers
