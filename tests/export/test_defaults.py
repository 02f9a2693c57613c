import io

from campaign.engine.abilities.kinds import ABILITIES
from campaign.engine.state.settings import SETTINGS, Settings
from magranax.export import import_campaign
from tests.export.files import edited, exported


def test_an_export_older_than_a_setting_or_an_ability_gets_its_default(club):
    def forget(tables):
        for name in SETTINGS:
            del tables["campaign"][0][name]
        for faction in tables["factions"]:
            for ability in ABILITIES:
                del faction[ability.key]

    club.campaign.confirmed_at = 2
    club.campaign.save()
    imported = import_campaign(io.BytesIO(edited(exported(club.campaign), forget)), None)
    assert imported.settings == Settings()
    assert [faction.abilities for faction in imported.factions.all()] == [()] * 7
