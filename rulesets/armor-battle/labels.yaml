# What the figures and fields are called, and which are only bookkeeping.
words:
  battle_closest_cm:
    label: closest approach in cm
    help: How near a vehicle may drive to an enemy. From there it can work round a flank.
  battle_lookout_bonus:
    label: lookout's initiative bonus
    help: Added to the roll for the initiative by a commander who is turned out.
  battle_seat_order: {label: order of the crew, help: The order in which a vehicle's people act.}
  battle_moving_accuracy:
    label: accuracy on the move
    help: Added to the accuracy of a shot from a vehicle that has moved in this turn.
  battle_melee_reach_cm:
    label: reach of melee in cm
    help: How near an enemy has to be, to be struck by hand.
  game.battle_cover_at_hand: {label: cover at hand, help: The best cover that a driver can pull into.}
  game.battle_crews_wait:
    bookkeeping: yes
    help: True during a vehicle's own actions, and during a shot from overwatch.
  game.battle_turn_is_ending: {bookkeeping: yes, help: True while the battle itself ends the turn.}
  game.battle_shot_range: {bookkeeping: yes, help: The range of the shot that is being taken.}
  vehicle.moved_in_battle_turn:
    bookkeeping: yes
    help: It has moved in this turn, so its shots are less accurate.
  vehicle.battle_advance_goal:
    label: distance to advance
    help: How far the stock tactic is to have brought it by the end of the battle.
  battle_activation_ends: {bookkeeping: yes}
  battle_cease_fire: {bookkeeping: yes}
