import pytest
from django.urls import reverse

from campaign import journal
from campaign.engine.battle import pregame
from campaign.engine.corrections import CorrectArtifact
from campaign.engine.dice import SecretDice
from campaign.engine.steps.moves import Move
from tests.cast import HOSTILE, client_of
from tests.reports.table import (
    GUARD,
    ORKS,
    TAU,
    Battle,
    clear_map,
    declare,
    give,
    text_of,
    tiles,
)


@pytest.fixture
def dice(monkeypatch):
    """Fill it with the next rolls."""
    rolls = []
    monkeypatch.setattr(SecretDice, "roll", lambda *args, **options: rolls.pop(0))
    return rolls


def points(battle, side):
    sheet = client_of(battle.club.gm).get(battle.url).context["sheet"]
    return sheet.sides[side].numbers.points


def allies(club, who, do, **fields):
    club.campaign.refresh_from_db()
    data = {"do": do, "seen": club.campaign.last_entry, **fields}
    return client_of(who).post(reverse("allies", args=[club.campaign.slug]), data, follow=True)


def test_every_number_has_its_reason_and_a_link_to_its_rule(war):
    clear_map(war)
    give(war, GUARD, "I-E4", *(tiles(war, "I", t)[0] for t in ("hive", "sensor", "manufactorum")))
    give(war, GUARD, *tiles(war, "I", "bastion")[:2])
    give(war, TAU, "I-E5")
    with journal.editing(war.campaign, war.gm):
        war.campaign.hexes.filter(code="I-E5").update(description="A shrine <of> bone")
    response = client_of(war.bob).get(declare(war, GUARD, "I-E5").url)

    for words in (
        "2 combat bastions: +2 Elites rule 4.2",
        "Lead in combat bastions, 2 to 0: +2 to seize and to reinforcements rule 4.4",
        "1 barrage rule 8.1",
        "Up to half of the army's squads may be veterans",
        war.game.armies[TAU].faction.forces["elites"],
        "A shrine <of> bone",
        "Imperial Guard takes I-E5",
    ):
        assert words in text_of(response)
    assert b'/rules/#rule-4.4"' in response.content
    assert b'href="/odds/magranax/"' in response.content
    assert b"<\xc3\x98>" not in response.content


def test_the_rolls_before_the_game_come_one_after_another_and_once(war, battle, dice):
    dice += [6, 4, 3, 2, 5, 5]  # the Tau's rating is 2, and the Orks' 3
    assert "Orks forces objective play" in text_of(battle.press(war.ann, f"objective-play {ORKS}"))
    assert "already been made" in text_of(battle.press(war.ann, f"objective-play {ORKS}"))
    page = text_of(battle.press(war.bob, f"initiative {TAU}"))
    assert "a tie" in page
    assert "Orks chooses" in page
    assert "Orks is first" in text_of(battle.press(war.ann, f"first {ORKS}"))
    assert f"{HOSTILE} fails to seize" in text_of(battle.press(war.bob, f"seize {TAU}"))


def test_dawn_assault_has_its_own_rolls_and_is_scored_by_quarters(war, battle, dice):
    dice += [2, 6, 1]
    page = text_of(battle.press(war.bob, f"mission {TAU} dawn-assault"))
    assert "Table quarters held" in page
    assert "Objective play" not in page
    assert "To seize" not in page
    assert "has its own rolls" in text_of(battle.press(war.bob, f"initiative {TAU}"))
    assert "Orks picks a quarter" in text_of(battle.press(war.bob, f"mission-roll {TAU} quarter"))
    page = client_of(war.bob).get(battle.url)
    assert 'data-confirm="Fifth turn: has the turn before it ended?' in page.text
    assert "The game ends" in text_of(battle.press(war.bob, f"mission-roll {TAU} fifth-turn"))
    assert "earlier turn first" in text_of(battle.press(war.bob, f"mission-roll {TAU} sixth-turn"))

    assert "is scored in quarters, but" in text_of(battle.report(3, 1, mission=""))
    assert "4 quarters, not 5" in text_of(battle.report(3, 2))
    page = text_of(battle.report(3, 1))
    assert f"Major victory for {HOSTILE}, 6–2" in page
    assert f"Quarters held in Dawn Assault: {HOSTILE} 3, Orks 1" in page
    assert client_of(war.bob).get(battle.url).context["result_form"]["attacker"].value() == 3


def test_a_dawn_assault_lists_and_offers_no_bonus_to_the_rolls_that_it_replaces(war):
    clear_map(war)
    give(war, TAU, "I-E4")
    give(war, ORKS, "I-E5", tiles(war, "I", "sensor")[0], *tiles(war, "I", "bastion")[:2])
    hourglass, shard = 5, 6
    for artifact in (hourglass, hourglass, shard):
        war.do(CorrectArtifact(ORKS, artifact))
    battle = declare(war, TAU, "I-E5")
    assert "+1 to force objective play" in battle.read(war.ann)
    battle.press(war.ann, f"artifact {ORKS} {hourglass}")

    page = text_of(battle.press(war.ann, f"mission {ORKS} dawn-assault"))
    assert "Lead in combat bastions, 2 to 0: +2 to reinforcements" in page
    assert "Annarian Hourglass: no effect in this battle" in page
    assert "Shard of the Hulk. +5% points (" in page
    for gone in ("seize", "objective play", "Spend it: Annarian Hourglass"):
        assert gone not in page


def test_an_artifact_with_only_a_description_is_spent_for_that(war, battle):
    with journal.editing(war.campaign, war.gm):
        war.campaign.artifacts.create(number=7, name="Lucky Skull", description="Re-roll one die.")
    war.do(CorrectArtifact(TAU, 7))
    assert "Lucky Skull. Re-roll one die (" in battle.read(war.bob)
    assert "Lucky Skull: Re-roll one die" in text_of(battle.press(war.bob, f"artifact {TAU} 7"))


def test_the_allies_page_leads_to_the_battles_where_a_loan_or_artifact_can_be_used(war, battle):
    war.do(CorrectArtifact(TAU, 1))
    for loan, world in enumerate(("II", "I"), 1):
        give(war, GUARD, tiles(war, world, "bastion")[0])
        allies(war, war.gm, f"offer {GUARD}", choice=f"elites {world}", borrower=TAU)
        page = text_of(allies(war, war.bob, f"accept {TAU} {loan}"))
        assert page.count("Use it in battle 1, for I-E5") == (world == "I")
    assert "Spend one in battle 1" in page

    url = reverse("allies", args=[war.campaign.slug])
    assert "in battle 1" not in text_of(client_of(war.ann).get(url))
    battle.report(1, 0)
    assert "in battle 1" not in text_of(client_of(war.bob).get(url))


def test_the_break_point_is_a_quarter_of_the_models(war, battle):
    page = battle.read(war.ann, "?models-attacker=x&models-defender=43")
    assert "Orks breaks with 10 left, after losing 33" in page
    assert "Enter a whole number" in page


def test_a_club_that_plays_another_game_is_shown_no_break_point(war, battle):
    assert "Break point" in battle.read(war.ann)
    war.campaign.ruleset = "total-realism"
    war.campaign.save(update_fields=["ruleset"])
    assert "Break point" not in battle.read(war.ann)


def test_a_spent_artifact_joins_the_briefing(war, battle):
    artifact = war.campaign.artifacts.filter(percent__gt=0).first()
    war.do(CorrectArtifact(ORKS, artifact.number))
    assert "Spend it" in battle.read(war.ann)
    assert "Spend it" not in battle.read(war.bob)

    battle.press(war.ann, f"artifact {ORKS} {artifact.number}")

    assert points(battle, 1) == battle.row.points * (100 + artifact.percent) // 100
    assert "Spend it" not in battle.read(war.ann)


def test_the_greater_good_gives_up_a_hex_for_five_percent(war, battle):
    assert "Give it up" in battle.read(war.bob)
    battle.press(war.bob, f"greater-good {TAU}", hex="I-E4")
    assert war.game.hex("I-E4").owner is None
    assert points(battle, 0) == battle.row.points * 105 // 100


@pytest.mark.slow
def test_the_battle_barge_backs_a_spaceport_attack(club):
    club.add_army("space-marines", "blue")
    club.play_until(lambda game: game.phase == "takeovers")
    port = next(hex.id for hex in club.game.board.hexes.values() if hex.tile.slug == "spaceport")
    give(club, 4, port)
    club.play_until("move")
    game = club.play_until(lambda game: game.queue[:1] == [4])
    target = next(hex for hex in game.hexes_of(ORKS) if hex.id not in game.locked)
    club.do(Move(4, next(h.id for h in game.hexes_of(4) if h.id not in game.locked), target.id))
    battle = Battle(club, club.campaign.last_attack)
    assert "Call it in" in battle.read(club.gm)

    page = text_of(battle.press(club.gm, "battle-barge 4"))

    assert "Battle barge: +5% points" in page
    assert "Call it in" not in page


@pytest.fixture
def offered(war, battle):
    give(war, GUARD, tiles(war, "I", "bastion")[0])
    return allies(war, war.gm, f"offer {GUARD}", choice="elites I", borrower=TAU, terms="A pint")


def test_a_loan_is_offered_accepted_and_used(war, battle, offered):
    assert "A pint" in text_of(offered)
    battles = reverse("battles", args=[war.campaign.slug])
    assert "offers you a loan" in text_of(client_of(war.bob).get(battles))
    assert "offers you a loan" not in text_of(client_of(war.ann).get(battles))

    allies(war, war.bob, f"accept {TAU} 1")
    assert "Use it" in battle.read(war.bob)
    page = text_of(battle.press(war.bob, f"loan {TAU} 1"))

    assert "Borrowed from Imperial Guard" in page
    assert "Mercenary tactics: +5% points" in page
    assert "Elites from Imperial Guard" in page


@pytest.mark.parametrize(("army", "verb"), [(TAU, "decline"), (GUARD, "withdraw")])
def test_an_offer_is_declined_or_withdrawn(war, offered, army, verb):
    assert "this offer, not Orks" in text_of(allies(war, war.ann, f"{verb} {ORKS} 1"))
    assert "Nothing is offered" in text_of(allies(war, war.holder(army), f"{verb} {army} 1"))


def test_a_refused_offer_keeps_its_terms(war, offered):
    again = allies(war, war.gm, f"offer {GUARD}", choice="elites I", borrower=TAU, terms="Two")
    assert again.status_code == 422
    assert "already made that offer" in text_of(again)
    assert again.context["form"]["terms"].value() == "Two"


def test_only_a_faction_that_counts_sacrifices_makes_one(club):
    club.add_army("chaos", "red")
    club.play_until("attack")
    club.do(CorrectArtifact(4, 1))
    club.do(CorrectArtifact(ORKS, 1))
    assert "asks for sacrifices" in text_of(allies(club, club.ann, f"sacrifice {ORKS} 1"))
    allies(club, club.gm, "sacrifice 4 1")
    assert club.game.armies[4].sacrifices == 1


def test_a_boost_spent_after_the_seize_roll_does_not_change_its_outcome(war, battle):
    battle.press(war.bob, f"initiative {TAU}")
    chooser = pregame.chooser(war.game, war.game.attacks[battle.number])
    battle.press(war.holder(chooser), f"second {chooser}")
    battle.press(war.holder(chooser), f"seize {chooser}")
    page = battle.read(war.gm)
    rolled = page.partition("Seize the initiative.")[2].partition("The site rolls")[0]
    assert "the first turn" in rolled
    with journal.editing(war.campaign, war.gm):
        war.campaign.artifacts.filter(number=1).update(seize=5)
    war.do(CorrectArtifact(chooser, 1))
    assert "+5 to seize" in text_of(battle.press(war.holder(chooser), f"artifact {chooser} 1"))
    assert f"Seize the initiative.{rolled}The site rolls" in battle.read(war.gm)


def test_a_failstate_battle_says_at_the_top_what_is_at_stake(war, battle):
    assert "A failstate battle" not in battle.read(war.ann)
    war.campaign.attacks.update(kind="failstate", aim="primary")
    assert "loses, their primary objective fails for good" in battle.read(war.ann)
