"""The links on the GM's front page, grouped by what a GM has come to do."""

from dataclasses import dataclass

from django.urls import reverse

from campaign.engine.state.uses import Uses
from campaign.models import Campaign

from .correction_forms import CORRECTIONS, Correction, Ending


@dataclass(frozen=True)
class Tool:
    icon: str
    name: str
    hint: str
    url: str


class Tools:
    """Each group holds only the tools that can be used in this campaign now."""

    def __init__(self, campaign: Campaign, uses: Uses) -> None:
        self.campaign, self.uses = campaign, uses

    def _page(self, icon: str, name: str, hint: str, route: str, *args: str) -> Tool:
        return Tool(icon, name, hint, reverse(route, args=[self.campaign.slug, *args]))

    def _admin(self, icon: str, name: str, hint: str, route: str) -> Tool:
        return Tool(icon, name, hint, f"{reverse(f'admin:{route}')}?campaign={self.campaign.slug}")

    def _rulings(self, kind: type[Correction]) -> dict[str, Tool]:
        return {
            slug: self._page(each.icon, each.title, each.hint, "correct", slug)
            for slug, each in CORRECTIONS.items()
            if issubclass(each, kind) and not each.why_not(self.campaign)
        }

    def running(self) -> list[Tool]:
        page = self._page
        deadlines = page(
            "hourglass", "Deadlines", "Limit the time that players may take.", "deadlines"
        )
        return [
            page("swords", "Club night", "See the tables and print the briefings.", "club-night"),
            page("calendar", "Calendar", "Set the dates, or play by turns.", "calendar"),
            *([] if self.campaign.settings.by_nights else [deadlines]),
            page("scroll-text", "Post news", "Write to all the players.", "news"),
        ]

    def people(self) -> list[Tool]:
        page = self._page
        return [
            page("users", "Armies and members", "Hand over an army, or name a co-GM.", "armies"),
            page("link", "The invite", "Renew the link, or stop it working.", "setup"),
            page("send", "Discord and mail", "Choose how players hear the news.", "webhook"),
        ]

    def mending(self) -> list[Tool]:
        if not self.campaign.started:
            return []
        is_used = {"tally": self.uses.tallies, "marked": "marked" in self.uses.conditions}
        endings = self._rulings(Ending)
        return [
            *(
                tool
                for slug, tool in self._rulings(Correction).items()
                if slug not in endings and is_used.get(slug, True)
            ),
            self._page("rewind", "Rewind", "Undo the latest moves, or a rewind.", "rewinds"),
        ]

    def rules(self) -> list[Tool]:
        page, admin = self._page, self._admin
        return [
            admin(
                "settings",
                "Settings",
                "Change turns, game sizes and victory.",
                "campaign_campaign_changelist",
            ),
            admin(
                "flag",
                "Factions",
                "Edit stories, abilities and objectives.",
                "campaign_faction_changelist",
            ),
            page("book-open", "Welcome, rules and missions", "Add your own text.", "own-texts"),
            page("message-square", "The campaign’s words", "Rename things to suit you.", "words"),
            page("chart-column", "Forecast", "See whether the set-up is fair.", "forecast"),
            admin("list", "Admin panel", "Find the rest of the set-up.", "index"),
        ]

    def map(self) -> list[Tool]:
        page = self._page
        replacing = [
            page("dices", "Generate a map", "Have the site draw a new map.", "map-generator"),
            page("upload", "Import a map", "Read a map from a spreadsheet.", "map-import"),
        ]
        return [
            page("pencil", "Map editor", "Paint hexes and change their points.", "map-editor"),
            page("hexagon", "Tiles", "Set what each kind of hex does.", "tiles"),
            page("image", "Picture and grid", "Put your own picture under the map.", "map-picture"),
            *([] if self.campaign.started else replacing),
        ]

    def copies(self) -> list[Tool]:
        page = self._page
        return [
            page("download", "Export the campaign", "Save it all in one file.", "campaign-export"),
            page("copy", "Reuse this set-up", "Start your next campaign.", "campaign-reuse"),
            page("upload", "Share as a pack", "Give the set-up to another club.", "pack"),
            page("file-text", "The map as CSV", "Open the map in a spreadsheet.", "map-csv"),
        ]

    def endings(self) -> list[Tool]:
        return list(self._rulings(Ending).values())
