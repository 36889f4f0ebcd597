# What the figures and fields are called, and which are only bookkeeping.
words:
  battle_handling_margin:
    label: handling margin
    help: A die plus drive skill passes a control test if it reaches the speed factor and this much more.
  battle_closest_spaces:
    label: closest approach in spaces
    help: The range at which cars stop closing, and start to circle.
  battle_swerve_safe_speed:
    label: safe speed for a swerve
    help: Above this many mph, a maneuver takes a hazard roll.
  battle_fast_target_speed:
    label: speed of a fast target
    help: Above this many mph, a vehicle is harder to hit.
  battle_fast_target_penalty: {label: penalty for a fast target, help: Added to the number needed to hit it.}
  vehicle.battle_top_speed: {label: top speed in mph, help: A driver cannot speed up past it.}
  vehicle.battle_seating:
    bookkeeping: yes
    help: Its gunners and passengers, in the order in which they were numbered.
  battle_judging_shots: {bookkeeping: yes}
