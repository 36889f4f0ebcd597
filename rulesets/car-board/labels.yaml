# What the figures and fields are called, and which are only bookkeeping.
words:
  places_looked_ahead:
    help: How far a tactic looks for bad ground, turns and obstacles.
  pursuit_gap:
    help: How many places behind its quarry a tactic settles, and keeps pace.
  wrecking_speed:
    label: speed of a fatal crash
    help: A car that crashes into an obstacle at more than this many mph is wrecked.
  safe_hard_braking: {help: The most mph that a blocked car can lose without a control test.}
  longest_shot:
    help: The range of every weapon, in spaces.
  roof_shot_range:
    label: range for a roof shot
    help: Within this many spaces, a shot from higher ground strikes the roof.
  cover_penalty:
    label: penalty for cover
    help: Added to the number needed to hit a target in light cover. Heavy cover doubles it.
  game.places_parked_in:
    bookkeeping: yes
    help: The places of an area to hold that have a car in them, noted so that routes are seldom planned anew.
  vehicle.points_saved: {bookkeeping: yes, help: Movement put by toward a place that costs more than one move.}
  vehicle.new_lane:
    bookkeeping: yes
    help: The place that it is making for, while it changes lanes.
  weapon.shot_away: {help: Destroyed by a critical on the turret.}
