# A gun van runs an ambush for two phases, and takes a driver critical in each. The gunner fires
# before the move and the driver after it. If the driver falls, the co-driver takes the wheel.
#
#   cupola run car-changeover
#   cupola odds car-changeover
#   cupola play car-changeover
game: Running the ambush
rulesets: [car-combat]
vehicles:
  van:
    occupancy: 3
    speed: 60
    occupants:
      ann: {role: driver, safety: [passenger_cage]}
      bob: {role: gunner}
      cyd: {role: co_driver}
    weapons:
      cannon: {}
      laser: {mount: roof_mount}
steps: |
  repeat 2:
    hit(van, front)
    if driverless(van) and can change_over(cyd): change_over(cyd)
    if can fire(bob, cannon): fire(bob, cannon)
    move(van)
    if can fire(ann, laser): fire(ann, laser)
    end_phase()
watch:
  survivors: survivors(van)
  co_driver_has_the_wheel: cyd.at_wheel
  out_of_control: out_of_control(van)
  can_move: can_move(van)
  can_fire: can_fire(van)

words:
  van: van
