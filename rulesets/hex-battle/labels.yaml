# What the figures and fields are called, and which are only bookkeeping.
words:
  battle_closest_hexes: {label: closest approach in hexes, help: How near a vehicle may drive to an enemy.}
  battle_own_phases:
    label: phases of one's own turn
    help: Those in which a player acts, in their own turn.
  battle_defending_phases:
    label: phases of the other's turn
    help: Those in which a player acts, in the other player's turn.
  battle_moving_target_drm:
    label: moving target penalty
    help: Taken off the To Hit number against a vehicle that is in Motion, or has driven in this turn.
  battle_advancing_fire_drm:
    label: Advancing Fire penalty
    help: Added to the rolls of a vehicle's weapons in Advancing Fire.
  battle_motion_fire_drm:
    label: penalty for firing in Motion
    help: Added to the rolls of a vehicle's weapons while it is in Motion.
  battle_overrun_firepower: {label: overrun firepower, help: The column of the fire table for an overrun.}
  game.battle_terrain_at_hand:
    label: terrain at hand
    help: The best terrain modifier (TEM) that a driver can pull into.
  game.battle_first_player:
    label: side that moves first
    help: Who moves first in each Game Turn. It is rolled for, if left out.
  game.battle_facing_struck: {bookkeeping: yes, help: The side that is struck by the shot that is being taken.}
  vehicle.battle_hexes_a_turn: {label: speed in hexes, help: How far it can drive in one Movement Phase.}
  vehicle.battle_terrain: {label: terrain modifier, help: The cover (TEM) of the place where it stands.}
  vehicle.drove_in_battle_turn:
    bookkeeping: yes
    help: It has driven in this turn, so it is harder to hit.
  occupant.got_out_in_battle_turn: {bookkeeping: yes, help: The unit chose to get out of a vehicle in this turn.}
  weapon.fired_in_battle_turn: {bookkeeping: yes, help: It has fired in this turn.}
  battle_cease_fire: {bookkeeping: yes}
  battle_owners: {bookkeeping: yes}
  battle_ground: {bookkeeping: yes}
