# What a later edition of Advanced Squad Leader (3.01) changes in these rules, as a house rule.
# Try: cupola compare hex-heads-out hex-crew hex-later-edition
ruleset: hex-later-edition
title: Hex-and-counter crews, later edition
text: A second Stun always recalls a crew, every crew checks when immobilized, and its cover may vary by vehicle.
extends: [hex-crew]

kinds:
  vehicle:
    ce_cover: int = usual_ce_drm       # this vehicle's CE modifier
    low_facings: set of Facing         # facings that give less
    low_ce_cover: int = 1              # the modifier through those
  occupant:
    was_moving_target: bool = false    # left a vehicle that had moved, in this turn

assumed:
  low_ce_cover: each vehicle's own notes give it

change:
  rules:
    second_stun:
      cite: "5.342"
      text: Any second Stun recalls a crew, whether it is exposed or buttoned up.
      ruling: So does one in the same turn as the first.
      script: |
        instead of stun(v) when v.armored and (plus_one(v) or stunned(v)): recall(v, by_stun)

rules:
  ce_modifier_by_vehicle:
    cite: "5.31"
    text: The CE modifier may differ from one vehicle to another, and from one facing to another.
    ruling: >
      This edition says that it adds to no positive terrain modifier, which is how the base already plays.
    script: |
      instead of normal_ce_drm(v, facing): return v.low_ce_cover if facing in v.low_facings else v.ce_cover

  every_crew_checks:
    cite: "5.5"
    text: The crew of any vehicle, armored or not, takes the immobilization check.
    script: |
      instead of checks_when_immobilized(v): return true

  bailing_out_takes_all_movement:
    cite: "5.5, 5.6"
    text: A crew that bails out, or survives a wreck, has spent all the movement that it had left.
    script: |
      before bail_out(o) when is_crew(o): spend_all_movement(o)

  crew_firepower_after_moving:
    cite: "5.8"
    text: >
      A crew whose vehicle was a moving target before it got out may not fire its own firepower in that
      turn.
    script: |
      before leave_vehicle(o) when is_crew(o) and moving_target(o.vehicle):
        for p in members(o): p.was_moving_target = true
      forbid fire_small_arms(o), fire_small_arms_at_unit_on_foot(o) when o.was_moving_target
        because "{o} has just left a moving vehicle"
      after end_turn():
        for o in every occupant: o.was_moving_target = false

  final_protective_fire:
    cite: "5.8"
    text: A crew counter that has lost its firepower for the turn may still use Final Protective Fire.
    ruling: It is fire in the other player's Movement Phase. Its range and its risk are left to the players.
    script: |
      action fire_in_desperation(o: occupant, target: vehicle):
        say "{o}'s unit uses Final Protective Fire: resolve the risk to it at the table"
        name_target(target)
        infantry_fire(target, own_firepower(o))
      forbid fire_in_desperation(o)
        when o.vehicle != none or o.broken or game.phase != movement or game.phasing == o.owner
        because "Final Protective Fire is for an unbroken unit on foot, in the other player's Movement Phase"

examples:
  a second stun recalls even a buttoned-up crew:
    vehicles: {tank: {like: pzkpfw_ivh}}
    steps: |
      stun(tank); end_turn()
      expect not recalled(tank)
      stun(tank)
      expect recalled(tank)
  so does a second stun in the same turn:
    vehicles: {tank: {like: pzkpfw_ivh}}
    steps: |
      stun(tank); stun(tank)
      expect recalled(tank)
  a single man is recalled too, and survives it only in a one-man turret:
    vehicles:
      char: {one_man_turret: true, weapons: {gun: {}}, occupants: {sam: {role: gunner, counter: single_man}}}
      tank: {like: char, one_man_turret: false}
    steps: |
      repeat 2: stun(char); stun(tank); end_turn()
      expect char.sam.alive and recalled(char) and not tank.sam.alive
  the CE modifier goes by vehicle and facing:
    vehicles: {track: {like: spw_251_1, ce_cover: 3, low_facings: [rear]}, plain: {like: spw_251_1}}
    steps: |
      expect ce_drm(track, front) == 3 and ce_drm(track, rear) == 1 and ce_drm(plain, rear) == 2
      expect ce_drm(track, front, range=1, levels_above=2) == 2
  the crew of an unarmored vehicle checks too, but a mere driver does not:
    vehicles:
      jeep: {armored: false, weapons: {mg: {}}, occupants: {joe: {role: driver}}}
      truck: {like: opel_blitz}
    steps: immobilize(jeep); immobilize(truck)
    odds: {abandoned(jeep): 5/12, truck.driver.vehicle == truck: 1}
  a crew that is forced out has no movement left:
    state: {phase: movement}
    vehicles: {lame: {like: m4}, hulk: {like: m4}}
    dice: [6, 6, 1, 1]
    steps: |
      immobilize(lame); destroy(hulk)
      expect refused walk_to(lame.driver, hulk) by walking
      expect refused walk_to(hulk.driver, lame) by walking
  a crew out of a moving vehicle holds its fire for the turn:
    state: {phase: movement}
    vehicles: {mover: {like: m4}, parked: {like: m4}, foe: {}}
    steps: |
      move(mover)
      bail_out(mover.driver); bail_out(parked.driver)
      expect refused fire_small_arms(mover.driver, foe) by crew_firepower_after_moving
      expect can fire_small_arms(parked.driver, foe)
      expect refused fire_in_desperation(mover.driver, foe) by final_protective_fire
      end_turn(); skip_to(movement)
      expect can fire_small_arms(mover.driver, foe)
  final protective fire is left to it:
    state: {phase: movement, phasing: second_player}
    vehicles: {tank: {like: m4, in_motion: true}, track: {like: spw_251_1, owner: second_player}}
    steps: |
      expect refused fire_in_desperation(tank.driver, track) by final_protective_fire
      bail_out(tank.driver)
      expect refused fire_small_arms(tank.driver, track) by crew_firepower_after_moving
      fire_in_desperation(tank.driver, track)
    odds: {stunned(track): 5/648}

words:
  vehicle.ce_cover:
    label: exposed crew's cover (CE DRM)
    help: Added to the roll for fire at this vehicle's exposed crew.
  vehicle.low_facings: {help: The sides that give an exposed crew less cover.}
  vehicle.low_ce_cover: {label: cover of the low facings, help: The modifier for fire through those sides.}
  occupant.was_moving_target:
    bookkeeping: yes
    help: The unit left a vehicle that had moved, in this turn.
  fire_in_desperation:
    label: Final Protective Fire
    order: use Final Protective Fire on {target}
    told: "{o} uses Final Protective Fire on {target}, and the risk to the unit is resolved at the table"
