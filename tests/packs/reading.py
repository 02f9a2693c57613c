from types import SimpleNamespace

from tests.setting.test_every_page import Reader


def magranax_words(campaign):
    """Where any page that the GM can open has a word of Magranax's. No page may fail, either."""
    club = SimpleNamespace(campaign=campaign, gm=campaign.members.get(is_gm=True))
    reader = Reader(club, off=False)
    reader.open_all()
    reader.open(f"/join/{campaign.invite}/rules/")
    for row in campaign.waiting.all():
        reader.open_decision(row)
    assert campaign.name in reader.read
    return [f"{path}: {text}" for text, path in reader.found.items()]
