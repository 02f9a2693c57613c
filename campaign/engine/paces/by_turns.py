"""The pace of sections 2, 3 and 7: in every step, the armies act one after another."""

from campaign.engine.steps.counters import CountersStep
from campaign.engine.steps.deployment import DeploymentStep, LateDeploymentStep
from campaign.engine.steps.failstates import FailstatesStep
from campaign.engine.steps.moves import MovesStep
from campaign.engine.steps.takeovers import TakeoversStep
from campaign.engine.steps.turn_order import OrderStep
from campaign.engine.steps.turns import TurnStep
from campaign.engine.steps.wipeouts import WipeoutsStep

from .pace import Pace

BY_TURNS = Pace(
    opening=[OrderStep(), DeploymentStep()],
    turn=[LateDeploymentStep(), TurnStep(), WipeoutsStep()],
    appraisal=[
        OrderStep(),
        CountersStep(),
        TakeoversStep(),
        MovesStep(),
        WipeoutsStep(),
        FailstatesStep(),
        WipeoutsStep(),
    ],
)
