# An anti-tank gun puts two shots into a Sherman, and a squad fires at anyone who climbs out.
# If the tank is left standing empty, the squad walks over and tries to take it.
game: Bail out
rulesets: [hex-crew]
state: {phase: movement}
vehicles:
  sherman: {like: m4, to_kill: 7}
occupants:
  grenadiers: {owner: second_player, nationality: german}
steps: |
  move(sherman)
  repeat 2:
    if has_crew(sherman): hit(sherman, side)
  if sherman.driver.alive and sherman.driver.vehicle == none: fire_on_foot(sherman.driver, 4)
  end_turn()

  skip_to(movement)
  if abandoned(sherman): walk_to(grenadiers, sherman)
  skip_to(close_combat)
  if can enter(grenadiers, sherman): enter(grenadiers, sherman)
  end_turn()
watch:
  knocked_out: knocked_out(sherman)
  burning: sherman.loss == burning_wreck
  captured: sherman.owner == second_player
  crew_lives: sherman.driver.alive

words:
  grenadiers: grenadier squad
