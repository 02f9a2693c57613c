"""The artifact table that a campaign starts with (1.4)."""

from campaign.engine.state.board import Artifact, Bonus

_TABLE = (
    ("Quartermaster's Seal", Bonus(percent=10), "Every depot still opens to it."),
    ("Ashen Crown", Bonus(primary_hq=1), "Commanders cross worlds to serve under it."),
    ("Oathstone of Tathrun", Bonus(elites=1), "Veterans who swore on it come when called."),
    ("Forge Cipher", Bonus(support=1), "It wakes one engine from a sealed vault."),
    ("Annarian Hourglass", Bonus(seize=2), "Its sand falls a moment before it is turned."),
    ("Shard of the Hulk", Bonus(percent=5, seize=1), "It hums, and the enemy's vox does not."),
)
ARTIFACTS = {number: Artifact(number, *row) for number, row in enumerate(_TABLE, 1)}
