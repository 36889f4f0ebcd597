rules:
  changeover:
    cite: Future Highways, co-drivers
    text: >
      A co-driver may take over the wheel. The changeover is declared as an action, and the
      co-driver does nothing else in that phase.
    ruling: The driver takes the wheel back in the same way.
    script: |
      action change_over(o: occupant) costs actions_per_phase from o.actions:
        for other in o.vehicle.occupants: other.at_wheel = false
        o.at_wheel = true
        say "{o} takes over as {driver_title(o.vehicle)} of {o.vehicle}"
      forbid change_over(o) when o.at_wheel because "{o} already has the wheel"

  changeover_takes_two:
    cite: Future Highways, co-drivers
    text: Whoever gives up the wheel does nothing else in that phase either.
    ruling: Both people pay, so there is no changeover once either has acted.
    script: |
      forbid change_over(o)
        when any(other.at_wheel and other.actions < actions_per_phase for other in o.vehicle.occupants)
        because "{wheel_holder(o.vehicle)} has already acted, and cannot hand over in this phase"
      before change_over(o) when not driverless(o.vehicle):
        let outgoing = wheel_holder(o.vehicle)
        outgoing.actions = 0

  changeover_alone:
    cite: Future Highways, co-drivers
    text: If the driver is out of action, the co-driver makes the switch without help.
    script: |
      allow change_over(o) when driverless(o.vehicle) despite changeover_takes_two

examples:
  a changeover takes the phase from both, and from nobody else:
    vehicles:
      van:
        occupancy: 3
        occupants: {ann: {role: driver}, bob: {role: co_driver}, cyd: {role: gunner}}
        weapons: {laser: {}}
    steps: |
      change_over(bob)
      expect bob.at_wheel and not ann.at_wheel and not driverless(van)
      expect refused drive(bob)
      expect refused fire(ann, laser)
      expect can fire(cyd, laser)
      end_phase()
      expect can drive(bob) and can fire(ann, laser)
      expect refused drive(ann) by driving_action
  the driver takes the wheel back:
    vehicles: {van: {occupancy: 2, occupants: {ann: {role: driver}, bob: {role: dual_role}}}}
    steps: |
      expect refused change_over(ann) by changeover
      change_over(bob); end_phase(); change_over(ann)
      expect wheel_holder(van) == ann and bob.actions == 0
  no changeover once the driver has acted:
    vehicles: {van: {occupancy: 2, occupants: {ann: {role: driver}, bob: {role: co_driver}}}}
    steps: |
      drive(ann)
      expect refused change_over(bob) by changeover_takes_two
      end_phase()
      expect can change_over(bob)
  no changeover once the one taking over has acted:
    vehicles:
      van:
        occupancy: 3
        occupants: {ann: {role: driver}, bob: {role: dual_role}, cyd: {role: co_driver}}
        weapons: {laser: {}}
    steps: |
      fire(bob, laser)
      expect refused change_over(bob)
      expect can change_over(cyd)
  the co-pilot takes over alone from a pilot who acted and was then shot:
    vehicles:
      chopper:
        chassis: jetcopter
        occupancy: 2
        occupants: {ann: {role: driver}, bob: {role: co_driver}}
    steps: |
      drive(ann); kill(ann)
      expect out_of_control(chopper)
      change_over(bob)
      expect not out_of_control(chopper) and bob.actions == 0
  a driver who is out of action pays nothing:
    vehicles:
      van: {occupancy: 2, occupants: {ann: {role: driver, legs: 0}, bob: {role: co_driver}}}
    steps: |
      change_over(bob)
      expect ann.actions == 1 and wheel_holder(van) == bob
  the co-driver takes over from a driver who has ejected:
    vehicles:
      van:
        occupancy: 2
        occupants: {ann: {role: driver, safety: [ejector_seat]}, bob: {role: co_driver}}
    steps: |
      eject(ann); change_over(bob)
      expect not driverless(van)
