enums:
  Shot: [armor_piercing, high_explosive, bullets]
  Aspect: [hull, turret, soft_skin]
  Damage: [harmless, jarring, shocking, stunning, immobilizing, fatal]
  Loss: [wrecked, burning_wreck, close_combat_kill, confirmed_kill]

constants:
  dud_roll: 12
  brew_up_drm: -1

kinds:
  vehicle:
    to_kill: int?                  # the final number against this vehicle, armor already counted; filled in at set-up
    machine_gun_to_kill: int?      # the same, for a machine gun
    unarmored_to_kill: int = 11    # the same, where there is no armor, or an open top is treated as having none
    brews_up: bool = false         # a red survival number
    loss: Loss?

assumed:
  to_kill: left out, it is 7 against armor; the tables for gun, range and armor are outside these rules
  machine_gun_to_kill: left out, it is 2 against armor; the To Kill tables are outside these rules
  unarmored_to_kill: the To Kill tables are outside these rules

tables:
  to_kill_table:
    cite: C7.35-7.6
    text: What a hit does, by how far its modified roll is above the To Kill number.
    ruling: An unarmored target is never shocked.
    takes: {margin: int, aspect: Aspect}
    gives: Damage
    key: margin
    column: aspect
    columns: [hull, turret, soft_skin]
    rows:
      <=-1: [fatal, fatal, fatal]
      0: [immobilizing, shocking, immobilizing]
      1: [jarring, jarring, harmless]
      2+: [harmless, harmless, harmless]

  damage_effect:
    cite: C7.35-7.6
    text: What each kind of damage does to the vehicle.
    takes: {damage: Damage, v: vehicle, burns: bool}
    key: damage
    rows:
      harmless: {label: No effect, script: pass}
      jarring: {label: Shocked unless the crew passes a task check, script: possible_shock(v)}
      shocking: {label: Shocked, script: shock(v)}
      stunning: {label: Stunned, script: stun(v)}
      immobilizing: {label: Immobilized, script: immobilize(v)}
      fatal: {label: Destroyed, script: "destroy(v, burning_wreck if burns else wrecked)"}

change:
  rules:
    hits:
      cite: C7.35-7.6
      text: A hit is a To Kill roll by an armor-piercing shot against the hull, with all that follows from it.
      ruling: The facing changes nothing, since the vehicle's `to_kill` already counts the armor.
      script: |
        event hit(v: vehicle, facing: Facing = front):
          say "{v} is hit on the {facing}"
          ordnance_hit(v)
    destruction:
      text: A destroyed vehicle is a wreck, burning or not, and all aboard must try to get out alive.
      script: |
        value knocked_out(v: vehicle) = v.loss != none
        event destroy(v: vehicle, loss: Loss = wrecked):
          if not in_play(v): return
          v.loss = loss
          if loss == burning_wreck: say "{v} is a burning wreck"
          else: say "{v} is a wreck"
          halt(v)
          for o in units_among(manning(v) + passengers(v)): try_to_survive(o)
          v.shock = unshocked

rules:
  to_kill_numbers_left_out:
    cite: C7.35-7.6
    text: Each vehicle has its own To Kill numbers, with its armor already counted.
    ruling: >
      Where the game gives none, an armored vehicle has 7, and 2 for machine guns. An unarmored one has its
      `unarmored_to_kill` for both.
    script: |
      after set_up():
        for v in every vehicle:
          let bare = v.unarmored_to_kill
          if v.to_kill == none: v.to_kill = 7 if v.armored else bare
          if v.machine_gun_to_kill == none: v.machine_gun_to_kill = 2 if v.armored else bare

  to_kill_rolls:
    cite: C7.35-7.6
    text: >
      Ordnance that hits rolls two dice against its To Kill number. A roll of {dud_roll} before modifiers is a
      dud. A kill by a modified roll of half the number or less leaves the wreck burning.
    script: |
      value to_kill_number(v: vehicle, shot: Shot, angle: Angle) -> int: return v.to_kill
      value to_kill_drm(v: vehicle) = 0
      value burn_drm(v: vehicle) = 0
      value damage_from(margin: int, aspect: Aspect, shot: Shot) -> Damage:
        return to_kill_table(margin, aspect)
      event ordnance_hit(v: vehicle, shot: Shot = armor_piercing, aspect: Aspect = hull,
                         angle: Angle = against_armor, critical: bool = false, direct: bool = true):
        let struck = soft_skin if treated_as_unarmored(v, angle) else aspect
        if in_play(v): roll_to_kill(v, to_kill_number(v, shot, angle), struck, shot, direct, angle)
      event roll_to_kill(v: vehicle, needed: int, aspect: Aspect, shot: Shot, direct: bool,
                         angle_of_the_shot: Angle = against_armor):
        let original = roll 2d6
        let total = original + to_kill_drm(v)
        say "To Kill: {total} against a number of {needed}"
        if original == dud_roll: say "the shot is a dud"
        else:
          let burns = total + burn_drm(v) <= needed / 2
          suffer_to_kill_result(v, damage_from(total - needed, aspect, shot), burns, angle_of_the_shot)

  results_of_to_kill_rolls:
    cite: C7.35-7.6
    text: The vehicle suffers the damage that the To Kill roll shows.
    script: |
      event suffer_to_kill_result(v: vehicle, damage: Damage, burns: bool, angle: Angle):
        damage_effect(damage, v, burns)

  high_explosive_near_miss:
    cite: C7.35-7.6
    text: High explosive that rolls one over the number immobilizes on the hull, and shocks on the turret.
    script: |
      instead of damage_from(margin, aspect, shot) when shot == high_explosive and margin == 1:
        return to_kill_table(0, aspect)

  machine_gun_kills:
    cite: C7.35-7.6
    text: A machine gun has a To Kill number of its own, and does nothing if it rolls over it.
    script: |
      instead of to_kill_number(v, shot) when shot == bullets: return v.machine_gun_to_kill
      instead of damage_from(margin, aspect, shot) when shot == bullets and margin > 0: return harmless

  brew_ups:
    cite: "5.7"
    text: >
      An armored vehicle with a red survival number catches fire easily. Modify the To Kill roll by
      {brew_up_drm}, but only to see whether its wreck burns.
    script: |
      modify burn_drm(v) by brew_up_drm when v.brews_up and v.armored

examples:
  a hit on the hull, with a To Kill number of 8:
    vehicles: {tank: {like: t34_m41, to_kill: 8}}
    steps: hit(tank)
    odds:
      tank.loss == burning_wreck: 1/6
      knocked_out(tank): 7/12
      tank.immobilized: 5/36
      shocked(tank): 5/162         # a 9, and then a failed task check
  a hit on the turret shocks instead of immobilizing:
    vehicles: {tank: {like: t34_m41, to_kill: 7}}
    dice: [3, 4]
    steps: |
      ordnance_hit(tank, aspect=turret)
      expect shocked(tank) and not tank.immobilized
  a 12 is a dud whatever the number:
    vehicles: {tank: {like: t34_m41, to_kill: 30}}
    steps: hit(tank)
    odds: {knocked_out(tank): 35/36}
  high explosive does on one over what other shots do on the number:
    steps: |
      expect [damage_from(n, hull, high_explosive) for n in -1..2] == [
        fatal, immobilizing, immobilizing, harmless]
      expect damage_from(1, turret, high_explosive) == shocking
      expect damage_from(1, turret, armor_piercing) == jarring and damage_from(1, turret, bullets) == harmless
  an unarmored vehicle is never shocked:
    vehicles: {jeep: {armored: false, weapons: {mg: {}}, occupants: {joe: {role: driver}}}}
    steps: ordnance_hit(jeep, aspect=turret)
    odds: {shocked(jeep): 0, jeep.immobilized: 1/18}
  a vehicle with no armor has the unarmored number, unless it gives its own:
    vehicles:
      tank: {}
      jeep: {armored: false}
      flimsy: {like: jeep, unarmored_to_kill: 12}
      tough: {like: jeep, to_kill: 7, machine_gun_to_kill: 5}
    steps: |
      expect [to_kill_number(v, armor_piercing, angle_of_fire(v)) for v in every vehicle] == [7, 11, 12, 7]
      expect [to_kill_number(v, bullets, angle_of_fire(v)) for v in every vehicle] == [2, 11, 12, 5]
      hit(jeep)
    odds: {knocked_out(jeep): 11/12}
  a wreck takes no more hits:
    vehicles: {tank: {like: t34_m41, in_motion: true}}
    dice: []
    steps: |
      destroy(tank, burning_wreck)
      hit(tank); infantry_fire(tank, 8); destroy(tank)
      expect tank.loss == burning_wreck and not tank.in_motion and not can_move(tank) and not can_fire(tank)
  a red number burns more often, and is wrecked no more often:
    vehicles: {t34: {like: t34_m41, to_kill: 7}, sherman: {like: m4, to_kill: 7}}
    steps: hit(t34); hit(sherman)
    odds:
      t34.loss == burning_wreck: 1/12
      sherman.loss == burning_wreck: 1/6
      knocked_out(t34): 5/12
      knocked_out(sherman): 5/12
  a red number does not burn what the hit did not kill:
    vehicles: {sherman: {like: m4, to_kill: 2}}
    steps: hit(sherman)
    odds: {knocked_out(sherman): 0, sherman.immobilized: 1/36}
