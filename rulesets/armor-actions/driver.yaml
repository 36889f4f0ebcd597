constants:
  top_speed_actions: 2

kinds:
  vehicle:
    speed_cm: int = 10
    top_speed_cm: int = 30
    on_road: bool = false

assumed:
  speed_cm: The source gives no vehicle figures.
  top_speed_cm: The source gives no vehicle figures.

change:
  rules:
    mobility:
      text: >
        A vehicle is fit to move if it is not knocked out, its tracks are whole and a living driver is
        inside.
      ruling: Nobody takes over an empty seat.
      script: |
        value can_move(v: vehicle) = not knocked_out(v) and tracks not in v.damaged
          and any(o.alive and inside(o) and is_driver(o) for o in v.occupants)

rules:
  drivers:
    cite: Driver
    text: Only a driver who is inside a vehicle drives it.
    ruling: >
      A role that the source does not list, such as co-driver or dual role, has only the actions open to all.
      A vehicle may move as often as its drivers can pay.
    script: |
      value is_driver(o: occupant) = o.role == driver
      forbid drive_slow(o), drive(o) as drivers_only when not is_driver(o) because "{o} is not a driver"
      forbid drive_slow(o), drive(o) when not inside(o) because "{o} is not inside a vehicle"

  driving_slowly:
    cite: "Driver: Drive Slow"
    text: Move the vehicle forward, no faster than its normal speed.
    ruling: There is no map, so the players move the model.
    script: |
      action drive_slow(o: occupant, aim_at: vehicle? = none) costs 1 from o.actions:
        say "{o.vehicle} moves up to {o.vehicle.speed_cm} cm forward"

  driving:
    cite: "Driver: Drive"
    text: Move the vehicle along a road, no faster than its top speed.
    script: |
      action drive(o: occupant, aim_at: vehicle? = none) costs top_speed_actions from o.actions:
        say "{o.vehicle} moves up to {o.vehicle.top_speed_cm} cm, keeping to the road"
      forbid drive(o) as roads_only when not o.vehicle.on_road because "{o.vehicle} is not on a road"

examples:
  driving slowly takes one action on any ground:
    vehicles: {tank: {occupants: {ann: {role: driver}}}}
    steps: |
      drive_slow(ann)
      expect ann.actions == 2
  a vehicle moves as often as its driver can pay:
    vehicles: {tank: {occupants: {ann: {role: driver}}}}
    steps: |
      repeat 3: drive_slow(ann)
      expect refused drive_slow(ann)
  top speed takes two actions and a road:
    vehicles:
      tank: {occupants: {ann: {role: driver}}}
      truck: {on_road: true, occupants: {bob: {role: driver}}}
    steps: |
      expect refused drive(ann) by driving
      drive(bob)
      expect bob.actions == 1
  only a driver inside the vehicle drives:
    vehicles: {tank: {on_road: true, occupants: {ann: {role: driver}, bob: {role: co_driver}}}}
    steps: |
      expect can_move(tank)
      expect refused drive_slow(bob) by drivers
      expect refused drive(bob) by drivers
      get_out(ann)
      expect refused drive_slow(ann) by drivers
      expect not can_move(tank)
  a dead driver stops the vehicle:
    vehicles: {tank: {occupants: {ann: {role: driver}, bob: {role: gunner}}}}
    steps: |
      kill(ann)
      expect not can_move(tank) and not knocked_out(tank)
