constants:
  hurt_safe_speed: 40              # mph
  injured_safe_speed: 20
  injury_skill_loss: 1
  arm_skill_loss: 2
  leg_skill_loss: 1

kinds:
  vehicle:
    hazard_roll_due: bool = false  # in this phase
  occupant:
    arms: int = 2
    legs: int = 2

change:
  rules:
    hits:
      cite: Future Highways, combat
      text: A hit is a driver critical. Find out who is hit, and then roll a wound for each of them.
      ruling: The driver's critical table applies to whoever is hit, a tail gunner included.
      script: |
        event hit(v: vehicle, facing: Facing = front):
          for o in who_is_hit(v, facing): driver_critical(o)
        event driver_critical(o: occupant, from_crash: bool = false):
          say "{o} is hit"
          wound(o)

tables:
  wound:
    cite: Dark Future, driver critical hits
    text: What a driver critical does to the person it hits.
    ruling: A KO counts as killed.
    takes: {o: occupant}
    key: roll d6
    rows:
      1-2:
        label: Hurt. If driving, a hazard roll above {hurt_safe_speed} mph
        script: force_hazard_roll(o, hurt_safe_speed)
      3-4:
        label: >
          Injured. Lose {injury_skill_loss} skill and, if driving, make a hazard roll above {injured_safe_speed}
          mph
        script: lose_skill(o, injury_skill_loss); force_hazard_roll(o, injured_safe_speed)
      5:
        label: A limb is lost. If driving, so is control
        script: lose_limb(o); lose_control(o)
      6:
        label: KO
        script: kill(o)

rules:
  skill_loss:
    cite: Dark Future, driver critical hits
    text: Wounds lower drive skill.
    ruling: Skill stops at 0.
    script: |
      event lose_skill(o: occupant, amount: int): o.skill = max(o.skill - amount, 0)

  lost_limbs:
    cite: Dark Future, driver critical hits
    text: >
      Roll a die for a lost limb. Even is an arm and {arm_skill_loss} skill; odd is a leg and {leg_skill_loss}
      skill. Nobody can drive with no arms, or with no legs.
    ruling: Such a person is out of action altogether, but is alive and can be hit again.
    script: |
      event lose_limb(o: occupant):
        if (roll d6) % 2 == 0:
          say "{o} loses an arm"
          o.arms = max(o.arms - 1, 0)
          lose_skill(o, arm_skill_loss)
        else:
          say "{o} loses a leg"
          o.legs = max(o.legs - 1, 0)
          lose_skill(o, leg_skill_loss)
      value out_of_action(o: occupant) = not o.alive or o.arms == 0 or o.legs == 0

  wounds_upset_the_vehicle:
    cite: Dark Future, driver critical hits
    text: A wound may force a hazard roll, if the vehicle is above the safe speed, or make it lose control.
    ruling: The hazard roll is announced, and the players make it themselves.
    script: |
      event force_hazard_roll(o: occupant, safe_speed: int):
        if o.vehicle.speed > safe_speed:
          o.vehicle.hazard_roll_due = true
          say "{o.vehicle} must make a hazard roll, with a safe speed of {safe_speed} mph"
      event lose_control(o: occupant):
        o.vehicle.control_lost = true
        say "{o.vehicle} goes out of control"
      after start_phase():
        for v in every vehicle: v.hazard_roll_due = false

  only_the_driver_upsets_it:
    cite: Future Highways, combat
    text: A wound to anyone who is not at the wheel leaves the vehicle on its course.
    ruling: The wounds were written for a driver, and the crew rules do not say how they affect others.
    script: |
      instead of force_hazard_roll(o) when not o.at_wheel: pass
      instead of lose_control(o) when not o.at_wheel: pass

examples:
  the odds of each wound:
    vehicles: {coupe: {speed: 60, occupants: {ann: {role: driver}}}}
    steps: hit(coupe)
    odds:
      "coupe.hazard_roll_due": 2/3
      "coupe.control_lost": 1/6
      "ann.arms == 1": 1/12
      "ann.legs == 1": 1/12
      "not ann.alive": 1/6
  a hurt driver is safe up to 40 mph:
    vehicles:
      slow: {speed: 40, occupants: {ann: {role: driver}}}
      fast: {speed: 41, occupants: {bob: {role: driver}}}
    dice: [2, 2]
    steps: |
      hit(slow); hit(fast)
      expect not slow.hazard_roll_due and fast.hazard_roll_due and bob.skill == 2
      end_phase()
      expect not fast.hazard_roll_due
  an injured driver is safe up to 20 mph:
    vehicles:
      slow: {speed: 20, occupants: {ann: {role: driver}}}
      fast: {speed: 21, occupants: {bob: {role: driver}}}
    dice: [3, 4]
    steps: |
      hit(slow); hit(fast)
      expect not slow.hazard_roll_due and fast.hazard_roll_due
      expect ann.skill == 1 and bob.skill == 1
  a driver can lose an arm and a leg, but not both arms:
    vehicles: {coupe: {occupants: {ann: {role: driver, skill: 4}}}}
    dice: [5, 2, 5, 3, 5, 4]
    steps: |
      hit(coupe)
      expect ann.arms == 1 and ann.skill == 2 and out_of_control(coupe)
      hit(coupe)
      expect ann.legs == 1 and ann.skill == 1 and can_move(coupe)
      hit(coupe)
      expect ann.skill == 0 and driverless(coupe) and survivors(coupe) == 1
  nor both legs:
    vehicles: {coupe: {occupants: {ann: {role: driver, legs: 1}}, weapons: {laser: {}}}}
    dice: [5, 1]
    steps: |
      hit(coupe)
      expect driverless(coupe) and not can_fire(coupe) and head_count(coupe) == 1
  a passenger's wounds do not upset the car:
    vehicles: {coupe: {occupancy: 2, speed: 60, occupants: {ann: {role: driver}, bob: {}}}}
    steps: |
      driver_critical(bob)
      expect not coupe.hazard_roll_due and not out_of_control(coupe)
    odds: {"not bob.alive": 1/6}
