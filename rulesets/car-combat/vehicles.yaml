enums:
  Chassis: [ordinary_car, renegade, interceptor, truck, bike, jetcopter]

constants:
  civilian_car_occupancy: 4
  pickup_occupancy: 10             # two in the cab and eight in the bed

assumed:
  civilian_car_occupancy: reported from Future Highways, but not checked against it
  pickup_occupancy: reported from Future Highways, but not checked against it

kinds:
  vehicle:
    chassis: Chassis = ordinary_car

presets:                           # they come empty: add occupants and weapons
  renegade: {kind: vehicle, chassis: renegade, damage_points: 18, armour: 3, payload: 650}
  interceptor: {kind: vehicle, chassis: interceptor, damage_points: 24, armour: 4, payload: 850}
  civilian_car: {kind: vehicle, occupancy: civilian_car_occupancy}
  pickup: {kind: vehicle, occupancy: pickup_occupancy}

tables:
  driver_title:
    cite: Future Highways, drivers
    text: What the driver is called depends on the vehicle.
    takes: {v: vehicle}
    gives: text
    key: v.chassis
    rows:
      ordinary_car, renegade, interceptor: '"driver"'
      truck: '"trucker"'
      bike: '"cyclist"'
      jetcopter: '"pilot"'

rules:
  cars:
    cite: Future Highways, combat
    text: Renegades and Interceptors are cars. Trucks, bikes and jetcopters are not.
    ruling: A vehicle is an ordinary car unless it says otherwise. So is a pickup.
    script: |
      value is_car(v: vehicle) = v.chassis in [ordinary_car, renegade, interceptor]

examples:
  the ready-made vehicles:
    vehicles:
      outlaw: {like: renegade}
      patrol: {like: interceptor}
      saloon: {like: civilian_car}
      flatbed: {like: pickup}
    steps: |
      expect [outlaw.damage_points, outlaw.armour, outlaw.occupancy] == [18, 3, 1]
      expect [patrol.damage_points, patrol.armour, patrol.occupancy] == [24, 4, 1]
      expect outlaw.payload == 650 and patrol.payload == 850
      expect saloon.occupancy == 4 and flatbed.occupancy == 10
      expect all(is_car(v) for v in every vehicle)
  other vehicles have other names for the driver:
    vehicles:
      coupe: {}
      rig: {chassis: truck}
      hog: {chassis: bike}
      chopper: {chassis: jetcopter}
    steps: |
      expect [driver_title(v) for v in every vehicle] == ["driver", "trucker", "cyclist", "pilot"]
      expect [v for v in every vehicle if is_car(v)] == [coupe]
