from campaign import journal
from campaign.engine.steps.ending import Stop, standings
from tests.cast import client_of
from tests.desk.forms import Form, at
from tests.reports.table import text_of


def read(club, route):
    return text_of(client_of(club.ann).get(at(club, route)))


def test_a_correction_that_makes_a_new_champion_is_told_and_so_is_its_rewind(war):
    stopped = war.do(Stop())
    first, second = (row.army for row in standings(war.game)[:2])
    form = Form(war.gm, at(war, "correct", "objective") + f"?objective={second.number}+primary")
    form.save(objective=f"{second.number} primary", state="complete", reason="Overlooked")

    assert f"The champion is now {second.name}, in place of {first.name}." in read(war, "chronicle")
    assert f"ahead of {first.name} by completing" in read(war, "closing")

    with journal.editing(war.campaign, war.gm, "Thanks, everyone."):
        pass
    assert read(war, "chronicle").count("The champion is now") == 1

    journal.rewind(war.campaign, war.gm, stopped.number, "It was right")
    assert f"The champion is now {first.name}, in place of {second.name}." in read(war, "chronicle")
