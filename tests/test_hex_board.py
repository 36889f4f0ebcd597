"""What comes up in whole battles at the crossroads."""

TALLY = """
ruleset: tally
extends: [hex-board]
kinds:
  game: {rallied: bool = false, sniped: bool = false, splintered: bool = false, routed: bool = false}
rules:
  tally:
    script: |
      after rally_unit(): game.rallied = true
      after sniper(): game.sniped = true
      after collateral_attack(): game.splintered = true
      after rout_on_foot(): game.routed = true
"""
RARE = ["game.rallied", "game.sniped", "game.splintered", "game.routed", "any(captured(v) for v in every vehicle)"]


def test_rallying_snipers_collateral_attacks_routs_and_capture_all_come_up(desk):
    desk.write("tally.yaml", TALLY)
    watches = " ".join(f'--watch "{each}"' for each in RARE)
    outcome = desk.cupola(f"simulate hex-crossroads --with tally.yaml {watches} --trials 800 --seed 1 --format json")
    assert outcome.status == 0, outcome.text
    assert [each for each in RARE if not outcome.json["watch"][each].get("true")] == []
