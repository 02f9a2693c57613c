"""The settings page's folded groups, each of which says how it stands before it is opened."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django.utils.text import capfirst

from campaign.engine.state.settings import SETTINGS, GameSize, Group, Settings
from campaign.engine.state.terms import Terms
from campaign.engine.words import listed, plural
from campaign.models import Campaign

ABOUT, STATE = "The campaign", "State of play"


@dataclass(frozen=True)
class Folded:
    fieldset: Any  # the admin's
    icon: str
    summary: str

    @property
    def _fields(self) -> list[Any]:
        form = self.fieldset.form
        return [form[name] for name in self.fieldset.fields if name in form.fields]

    @property
    def unusual(self) -> int:
        return sum(field.is_unusual for field in self._fields)

    @property
    def is_open(self) -> bool:
        """A refused form shows what was changed, and what is wrong."""
        form = self.fieldset.form
        changed = form.changed_data if form.is_bound else []
        return any(field.errors or field.name in changed for field in self._fields)


def folded(fieldsets: Iterable[Any], campaign: Campaign) -> list[Folded]:
    readers = "Anyone with the address" if campaign.public else "Only its members"
    by_title = {
        ABOUT: ("flag", f"{readers} can follow {campaign.name}."),
        STATE: ("eye", f"{campaign.moment}."),
    } | {
        group.title: summary
        for group, summary in _summaries(campaign.settings, campaign.terms).items()
    }
    return [Folded(fieldset, *by_title[fieldset.name]) for fieldset in fieldsets]


def _summaries(now: Settings, terms: Terms) -> dict[Group, tuple[str, str]]:
    every = "each turn" if now.appraisal_every == 1 else f"every {now.appraisal_every} turns"
    sizes = {
        GameSize.HEX: "Each game is played at the points of its hex.",
        GameSize.LIST: "The points for each turn come from your list.",
        GameSize.AGREED: "The players agree the points for each game.",
    }
    by_turns = f"Armies take turns{', with order sheets' * now.order_sheets}."
    leads = (
        f"A lead of {now.major_margin} is a major victory, "
        f"and {now.slaughter_margin} is total slaughter."
    )
    control = f"After {plural(now.confirmed_at, 'defence')}, a hex is under confirmed control."
    won_by = "campaign points" if now.by_points else "objectives"
    last = f"Turn {now.last_turn} is the last." if now.last_turn else "There is no last turn."
    teams = f"Up to {now.team_size} players share an army."
    return {
        Group.NIGHTS: ("calendar", "Each club night is a turn." if now.by_nights else by_turns),
        Group.TURNS: ("refresh-cw", f"A tactical appraisal comes after {every}."),
        Group.SIZE: ("scale", sizes[GameSize(now.game_size)]),
        Group.RESULTS: ("swords", leads),
        Group.CONTROL: ("shield", control),
        Group.VICTORY: ("trophy", f"The campaign is won by {won_by}."),
        Group.ENDING: ("hourglass", last),
        Group.TEAMS: ("users", teams if now.team_size > 1 else "Everyone plays alone."),
        Group.STARTING: ("map-pin", f"Each army starts with {plural(now.starting_hexes, 'hex')}."),
        Group.PARTS: ("book-open", _switched_off(now, terms, Group.PARTS)),
        Group.STEPS: ("dices", _switched_off(now, terms, Group.STEPS)),
    }


def _switched_off(now: Settings, terms: Terms, group: Group) -> str:
    off = [
        f"“{capfirst(terms.reword(setting.label))}”"
        for name, setting in SETTINGS.items()
        if setting.group is group and not getattr(now, name)
    ]
    return f"Switched off: {listed(off)}." if off else "All of them are switched on."
