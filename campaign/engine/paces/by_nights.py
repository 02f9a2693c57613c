"""The pace of section 12: each club night is a turn."""

from dataclasses import replace

from campaign.engine.steps.deployment import LateDeploymentStep
from campaign.engine.steps.night import NightStep
from campaign.engine.steps.wipeouts import WipeoutsStep

from .by_sheets import BY_SHEETS

BY_NIGHTS = replace(BY_SHEETS, turn=[LateDeploymentStep(), NightStep(), WipeoutsStep()])
