enums:
  Cover: [no_cover, light_cover, heavy_cover, gunport_cover]
  Hatch: [top_hatch, front_hatch]

kinds:
  vehicle:
    cover: Cover = no_cover      # from the terrain it stands in
  occupant:
    cover: Cover = no_cover      # from the terrain, when on foot
    hatch: Hatch = top_hatch

assumed:
  cover_number: The source names the kinds of cover but gives no numbers.

tables:
  cover_number:
    text: The number that a shot must beat.
    takes: {cover: Cover}
    gives: int
    key: cover
    rows:
      no_cover: 2
      light_cover: 3
      heavy_cover: 4
      gunport_cover: 5

rules:
  cover:
    cite: Fighting Armored Vehicles
    text: A vehicle, or a soldier on foot, has the cover of the terrain it is in.
    ruling: A rider has the cover of the vehicle's terrain, and none from the vehicle itself.
    script: |
      value vehicle_cover(v: vehicle, order: Order = single_shot) = cover_number(terrain_cover_of_vehicle(v))
      value soldier_cover(o: occupant, order: Order = single_shot, facing: Facing = front) = cover_number(
        cover_of(o, facing))
      value cover_of(o: occupant, facing: Facing) = (
        terrain_cover_on_foot(o) if on_foot(o) else terrain_cover_of_vehicle(o.vehicle))
      value terrain_cover_of_vehicle(v: vehicle) = v.cover
      value terrain_cover_on_foot(o: occupant) = o.cover

  top_hatches:
    cite: "All: Turn In / Turn Out"
    text: Someone turned out of a top hatch has heavy cover, wherever the shot comes from.
    ruling: A hatch's cover takes the place of the terrain's. The two do not add up.
    script: |
      instead of cover_of(o) when turned_out(o) and o.hatch == top_hatch:
        return heavy_cover

  front_hatches:
    cite: "All: Turn In / Turn Out"
    text: Someone turned out of a front hatch has gunport cover against shots from the front.
    ruling: From any other side the hatch gives nothing, and the vehicle's terrain counts.
    script: |
      instead of cover_of(o, facing) when turned_out(o) and o.hatch == front_hatch and facing == front:
        return gunport_cover

examples:
  terrain gives cover to vehicles, riders and people on foot:
    vehicles: {tank: {cover: light_cover, occupants: {ann: {riding: true}}}, truck: {}}
    occupants: {bob: {cover: heavy_cover}}
    steps: |
      expect vehicle_cover(tank) == 3 and vehicle_cover(truck) == 2
      expect soldier_cover(ann) == 3 and soldier_cover(bob) == 4
  a top hatch is heavy cover all round:
    vehicles: {tank: {cover: light_cover, occupants: {ann: {exposed: true}}}}
    steps: expect all(cover_of(ann, facing) == heavy_cover for facing in [front, side, rear, roof, floor])
  a front hatch is a gunport from the front only:
    vehicles: {tank: {occupants: {ann: {exposed: true, hatch: front_hatch}}}}
    occupants: {bob: {hatch: front_hatch}}
    steps: |
      expect cover_of(ann, front) == gunport_cover and cover_of(ann, side) == no_cover
      expect cover_of(bob, front) == no_cover
  a front hatch is hard to hit from the front and easy from behind:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {mg: {type: machinegun}}}
      foe: {occupants: {bob: {exposed: true, hatch: front_hatch}, cyd: {exposed: true, hatch: front_hatch}}}
    steps: |
      fire_machinegun(ann, mg, soldier=bob)
      fire_machinegun(ann, mg, soldier=cyd, facing=rear)
    odds: {"bob.wounds == 1": 1/6, "cyd.wounds == 1": 2/3}
