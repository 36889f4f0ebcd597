# What the figures and fields are called, and which are only bookkeeping.
words:
  residual_share:
    label: share left as Residual FP
    help: How much of its firepower a weapon's First Fire leaves in the hex.
  walking_hexes: {label: walk in hexes, help: How far a unit on foot goes in its Movement Phase.}
  advancing_hexes: {label: advance in hexes, help: How far a unit on foot goes in its Advance Phase.}
  routing_hexes: {label: rout in hexes, help: How far a broken unit runs in a Rout Phase.}
  rally_drm: {label: rally penalty, help: Added to the two dice of a broken unit that tries to rally.}
  traverse_drm:
    label: turret traverse penalty
    help: Taken off the To Hit number against a vehicle outside the firer's front arc.
  small_arms_hexes: {label: range of small arms, help: How many hexes a unit's own firepower reaches.}
  collateral_firepower:
    label: collateral attack firepower
    help: A gun's hit that leaves a vehicle standing attacks the vulnerable people aboard with this.
  fair_shot: {help: The chance of a kill for which a tactic gives up its move.}
  fair_first_shot:
    label: fair First Fire shot
    help: The chance of a kill for which a tactic gives up its Defensive Fire.
  close_quarters: {help: A tactic buttons up when an enemy is within this many hexes.}
  worth_of_a_step:
    help: What a hex nearer the objective is worth to a tactic, beside 100 for a certain kill.
  turns_to_force_a_fight:
    help: With this many turns to come, attackers under a tactic stop keeping out of sight.
  cost_of_moving_off:
    help: What leaving its hex costs in a tactic's eyes, beside 100 for a certain kill.
  game.attackers_edge:
    label: attackers' edge
    help: Their friendly edge of the board, by which recalled vehicles leave.
  game.defenders_edge:
    label: defenders' edge
    help: Their friendly edge of the board, by which recalled vehicles leave.
  game.vehicle_drawing_fire: {bookkeeping: yes, help: The vehicle whose move the defender is answering.}
  game.unit_drawing_fire: {bookkeeping: yes, help: The unit on foot whose move the defender is answering.}
  game.residual_attacking: {bookkeeping: yes, help: True while Residual FP attacks.}
  game.sniper_number: {help: A sniper attacks on two dice no higher than this. Give 0 for a battle with none.}
  game.gun_firing: {bookkeeping: yes, help: The gun whose shot is being resolved.}
  vehicle.deployed_at: {bookkeeping: yes, help: Where it was set up.}
  vehicle.pivoted: {bookkeeping: yes, help: It has pivoted in this turn.}
  vehicle.detour:
    bookkeeping: yes
    help: A tactic's way to the objective in this turn, if the straight one is barred.
  occupant.walked: {bookkeeping: yes, help: The unit has walked in this phase.}
  weapon.residual_in:
    label: Residual FP in
    help: The hex in which it has left Residual FP, in this phase.
  place.factory:
    help: A building that is one great hall, within which an exposed crew may drive.
  place.archway:
    help: A building with a way through, at the cost of open ground.
