kinds:
  occupant:
    riding: bool = false         # mounted on the outside of the vehicle

rules:
  places:
    text: >
      A person is inside a vehicle, riding on its outside, or on foot.
      Whoever changes place takes along the weapons they carry.
    ruling: The source sets no limit on how many people a vehicle holds, so there is none.
    script: |
      value on_foot(o: occupant) = o.vehicle == none
      value inside(o: occupant) = not on_foot(o) and not o.riding
      value people_are_together(o: occupant, other: occupant) = o.vehicle == other.vehicle and o.riding == other.riding
      event change_place(o: occupant, v: vehicle?, riding: bool = false):
        o.vehicle = v
        o.riding = riding
        o.exposed = false
        if v != none: o.home = v
        for w in every weapon:
          if w.carrier == o: w.vehicle = v
      after set_up():
        for w in every weapon:
          if w.carrier != none: w.vehicle = w.carrier.vehicle
      always(o: occupant): not (o.riding and on_foot(o)) because "{o} is riding, but on no vehicle"

  getting_in:
    cite: "All: Get In / Get Out"
    text: Someone on foot climbs into a vehicle.
    ruling: They keep their role, and start turned in. Getting in or out needs no hatch to be open first.
    script: |
      action get_in(o: occupant, v: vehicle) costs 1 from o.actions:
        change_place(o, v)
      forbid get_in(o) when not on_foot(o) because "{o} is not on foot"

  getting_out:
    cite: "All: Get In / Get Out"
    text: Someone inside a vehicle climbs out, and is on foot.
    script: |
      action get_out(o: occupant) costs 1 from o.actions:
        change_place(o, none)
      forbid get_out(o) when not inside(o) because "{o} is not inside a vehicle"

  mounting:
    cite: "Passenger: Mount/Dismount"
    text: A passenger on foot climbs onto a vehicle, to ride on the outside.
    ruling: >
      The source lists this apart from getting in, and lets high explosive hurt the mounted,
      so to mount is to ride outside the armor.
    script: |
      action mount(o: occupant, v: vehicle) costs 1 from o.actions:
        change_place(o, v, riding=true)
      forbid mount(o) as passengers_only when o.role != passenger because "{o} is not a passenger"
      forbid mount(o) when not on_foot(o) because "{o} is not on foot"

  dismounting:
    cite: "Passenger: Mount/Dismount"
    text: A rider jumps down, and is on foot.
    script: |
      action dismount(o: occupant) costs 1 from o.actions:
        change_place(o, none)
      forbid dismount(o) when not o.riding because "{o} is not riding on a vehicle"

examples:
  getting out and back in takes an action each:
    vehicles: {tank: {occupants: {ann: {role: driver, exposed: true}}}}
    steps: |
      expect refused get_in(ann, tank) by getting_in
      get_out(ann)
      expect on_foot(ann) and ann.actions == 2 and survivors(tank) == 1
      expect refused get_out(ann) by getting_out
      get_in(ann, tank)
      expect inside(ann) and not ann.exposed and ann.actions == 1
  someone who changes vehicles takes their own weapon and belongs to the new one:
    vehicles:
      tank: {occupants: {ann: {}}, weapons: {main: {}, smg: {type: small_arm, carrier: ann}}}
      truck: {}
    steps: |
      get_out(ann); get_in(ann, truck)
      expect smg.vehicle == truck and main.vehicle == tank
      get_out(ann)
      expect survivors(truck) == 1 and survivors(tank) == 0
  a passenger mounts and dismounts for an action each:
    vehicles: {tank: {}}
    occupants: {ann: {}}
    steps: |
      expect refused dismount(ann) by dismounting
      mount(ann, tank)
      expect ann.vehicle == tank and ann.riding and ann.actions == 2
      expect refused mount(ann, tank) by mounting
      expect refused get_out(ann) by getting_out
      dismount(ann)
      expect on_foot(ann) and not ann.riding and ann.actions == 1
  only passengers ride outside:
    vehicles: {tank: {}}
    occupants: {ann: {role: gunner}}
    steps: expect refused mount(ann, tank) by mounting
  a rider needs a vehicle:
    occupants: {ann: {riding: true}}
    breaks: places
  a rider is not together with those inside:
    vehicles: {tank: {occupants: {ann: {}, bob: {}, cyd: {riding: true}}}}
    steps: expect people_are_together(ann, bob) and not people_are_together(ann, cyd)
