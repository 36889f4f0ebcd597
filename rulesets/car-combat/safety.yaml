enums:
  SafetyDevice: [passenger_cage, crash_suppression, ejector_seat]

kinds:
  occupant:
    safety: set of SafetyDevice    # the devices bought for this person

rules:
  cages:
    cite: White Line Fever, safety devices
    text: A passenger cage cancels a driver critical on an even roll of one die.
    ruling: Roll after finding who is hit, since each person has a cage of their own.
    script: |
      instead of driver_critical(o) when passenger_cage in o.safety:
        if (roll d6) % 2 == 0: say "the passenger cage saves {o}"
        else: usual()

  crashes:
    cite: White Line Fever, safety devices
    text: A driver critical from a crash or a roll finds its victims in the same way as one from a shot.
    ruling: The players settle whether a crash causes one. Call crash_critical when it does.
    script: |
      event crash_critical(v: vehicle, facing: Facing = front):
        for o in who_is_hit(v, facing): driver_critical(o, from_crash=true)

  suppression:
    cite: White Line Fever, safety devices
    text: >
      Crash suppression cancels a driver critical from a crash or a roll, if two dice make the
      vehicle's speed factor or more. Someone who has a cage as well gets both chances.
    ruling: Crash suppression is rolled first.
    script: |
      instead of driver_critical(o, from_crash) when from_crash and crash_suppression in o.safety
        despite cages:
        if roll 2d6 >= speed_factor(o.vehicle): say "crash suppression saves {o}"
        else: usual()

  ejecting:
    cite: White Line Fever, safety devices
    text: >
      Someone with an ejector seat may use an action to fire it, and always gets clear. It counts as
      shooting, so all but gunners wait for the vehicle's move.
    ruling: Anyone may eject, even those who cannot fire a weapon.
    script: |
      action eject(o: occupant) costs 1 from o.actions:
        say "{o} ejects from {o.vehicle}"
        o.at_wheel = false
        o.vehicle = none
      forbid eject(o) when ejector_seat not in o.safety because "{o} has no ejector seat"
      forbid eject(o) when not is_gunner(o) and can move(o.vehicle)
        because "{o} must wait until {o.vehicle} has moved"

examples:
  a cage works on an even roll:
    vehicles: {coupe: {occupants: {ann: {role: driver, safety: [passenger_cage]}}}}
    dice: [4, 3, 6]
    steps: |
      hit(coupe)
      expect ann.alive
      hit(coupe)
      expect not ann.alive
  a cage protects only its owner:
    vehicles:
      coupe: {occupancy: 2, occupants: {ann: {role: driver, safety: [passenger_cage]}, bob: {}}}
    steps: hit(coupe, side)
    odds: {"not ann.alive": 1/24, "not bob.alive": 1/12}
  crash suppression needs the speed factor or more:
    vehicles: {coupe: {speed: 100, occupants: {ann: {role: driver, safety: [crash_suppression]}}}}
    dice: [2, 3, 2, 2, 6]
    steps: |
      crash_critical(coupe)
      expect ann.alive
      crash_critical(coupe)
      expect not ann.alive
  crash suppression does nothing against a shot:
    vehicles: {coupe: {occupants: {ann: {role: driver, safety: [crash_suppression]}}}}
    steps: hit(coupe)
    odds: {"not ann.alive": 1/6}
  crash suppression and a cage both count:
    vehicles:
      safe: {speed: 100, occupants: {ann: {role: driver, safety: [passenger_cage, crash_suppression]}}}
      bare: {speed: 100, occupants: {bob: {role: driver}}}
    steps: crash_critical(safe); crash_critical(bare)
    odds: {"not ann.alive": 1/72, "not bob.alive": 1/6}
  an ejector seat takes one person out:
    vehicles:
      coupe:
        occupancy: 2
        speed: 60
        occupants: {ann: {role: driver, safety: [ejector_seat]}, bob: {}}
    steps: |
      move(coupe)
      expect refused eject(bob) by ejecting
      eject(ann)
      expect ann.vehicle == none and not ann.at_wheel and driverless(coupe)
      expect survivors(coupe) == 2 and head_count(coupe) == 1
  ejecting takes an action:
    vehicles: {coupe: {occupants: {ann: {role: driver, safety: [ejector_seat]}}}}
    steps: |
      drive(ann)
      expect refused eject(ann)
  only a gunner ejects before the move:
    vehicles:
      coupe:
        occupancy: 2
        speed: 60
        occupants: {ann: {role: driver, safety: [ejector_seat]}, bob: {role: gunner, safety: [ejector_seat]}}
    steps: |
      expect can eject(bob)
      expect refused eject(ann) by ejecting
