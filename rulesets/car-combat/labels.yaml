# What the figures and fields are called, and which are only bookkeeping.
words:
  critical_roll: {help: A damage die that shows this or more is a critical hit as well.}
  ordinary_damage_points:
    label: usual damage points
    help: What a vehicle starts with, unless it has a figure of its own.
  ordinary_armour:
    label: usual armour
    help: What a vehicle has, unless it has a figure of its own.
  driverless_slowing:
    label: slowing with no driver
    help: The mph that a vehicle loses with each move while nobody is fit at the wheel.
  driverless_test_modifier:
    label: control penalty with no driver
    help: Added to the control tests of a vehicle with nobody fit at the wheel.
  computer_cost:
    label: price of a computer
    help: In dollars, for the vehicle or for one turret.
  driving_aid_cost:
    label: price of a driving aid
    help: In dollars, for powered steering or robosteer.
  pintle_cost:
    label: price of a pintle
    help: In dollars, without its gunner.
  pintle_weight: {label: weight of a pintle, help: With its gunner.}
  cupola_cost:
    label: price of a cupola
    help: In dollars, without its gunner.
  cupola_weight: {label: weight of a cupola, help: With its gunner.}
  most_in_a_one_seater:
    label: most people in a one-seater
    help: How far the occupancy of a Renegade or an Interceptor can be raised.
  front_modifier:
    label: "who is hit: from the front"
    help: Added to the die on the occupant table, for a critical on the front.
  side_modifier:
    label: "who is hit: from the side"
    help: Added to the die on the occupant table, for a critical on the side.
  rear_modifier:
    label: "who is hit: from the rear"
    help: Added to the die on the occupant table, for a critical on the rear.
  roof_modifier:
    label: "who is hit: from above"
    help: Added to the die on the occupant table, for a critical on the roof.
  floor_modifier:
    label: "who is hit: from below"
    help: Added to the die on the occupant table, for a critical on the floor.
  phases_per_turn: {help: The most phases that a turn can have.}
  actions_per_phase: {help: How many actions each person has in a phase.}
  mph_per_speed_factor: {help: A vehicle moves in one more phase for each step of this much speed.}
  gunner_cost:
    label: price of a gunner
    help: In dollars, without controls.
  co_driver_cost:
    label: price of a co-driver
    help: In dollars, without controls.
  dual_role_cost:
    label: price of dual-role crew
    help: In dollars, without controls.
  gunnery_controls_cost:
    label: price of gunnery controls
    help: In dollars, for a gunner's duplicate set.
  driving_controls_cost:
    label: price of driving controls
    help: In dollars, for a co-driver's duplicate set.
  dual_controls_cost:
    label: price of both sets of controls
    help: In dollars, for dual-role crew.
  body_weight: {label: weight of a person, help: What each person but the driver adds to the load.}
  civilian_car_occupancy:
    label: occupancy of a civilian car
    help: Its places, the driver's included.
  pickup_occupancy:
    label: occupancy of a pickup
    help: "Its places: two in the cab, and the rest in the bed."
  people_per_roll: {help: The most people that one roll on the occupant table covers. More take further rolls.}
  hurt_safe_speed:
    label: safe speed when hurt
    help: Above this many mph, a driver who is hurt makes a hazard roll.
  injured_safe_speed:
    label: safe speed when injured
    help: Above this many mph, a driver who is injured makes a hazard roll.
  injury_skill_loss: {label: skill lost to an injury, help: Taken off the drive skill of someone who is injured.}
  arm_skill_loss: {label: skill lost with an arm, help: Taken off the drive skill of someone who loses an arm.}
  leg_skill_loss: {label: skill lost with a leg, help: Taken off the drive skill of someone who loses a leg.}
  game.speed_changes_in_use:
    bookkeeping: yes
    help: The changes of speed that a driver is offered, in mph. For a search, list a few and none above 0.
  game.phase: {help: The phase of the turn that is being played.}
  vehicle.damage_points:
    help: How many it has left. With none, it is wrecked.
  vehicle.armour: {help: Taken off the damage of each hit.}
  vehicle.cargo: {help: How many passengers its cargo is equal to.}
  vehicle.control_lost: {label: out of control, help: It cannot be driven until it passes a control test.}
  vehicle.computer: {help: One serves all its gunners.}
  vehicle.turret_computers: {help: How many turrets have a computer of their own.}
  vehicle.driving_aids:
    help: Each is bought once, however many people can drive.
  vehicle.payload:
    help: The most weight that it can carry, or none where no limit is known.
  vehicle.other_load:
    help: The weight of its weapons, ammunition, cargo and the rest.
  vehicle.occupancy:
    help: Its places for people, the driver's included.
  vehicle.crewed_mount:
    help: A cupola or a pintle, in place of the roof mount.
  vehicle.speed: {label: speed in mph, help: It decides in how many phases of a turn the vehicle moves.}
  vehicle.moved: {bookkeeping: yes, help: It has moved in this phase.}
  vehicle.chassis:
    help: What sort of vehicle it is, which decides its mounts and its target matrix.
  vehicle.hazard_roll_due: {bookkeeping: yes, help: A wound has called for a hazard roll in this phase.}
  occupant.at_wheel:
    label: at the wheel
    help: The driver starts there, unless a game says who does.
  occupant.skill:
    label: drive skill
    help: It helps with control tests, and wounds lower it.
  occupant.actions: {help: How many this person has left in this phase.}
  occupant.controls: {help: Has the duplicate controls that go with the role.}
  occupant.tail_gunner: {help: Sits in a cupola or behind a pintle.}
  occupant.safety: {label: safety devices, help: Those bought for this person.}
  occupant.arms: {help: How many this person has left. Nobody drives with none.}
  occupant.legs: {help: How many this person has left. Nobody drives with none.}
  weapon.damage_modifier: {help: Added to the die of damage for a hit.}
  weapon.used_by: {bookkeeping: yes, help: Who has fired it in this phase.}
  weapon.mount: {help: Where it is fitted. The tail mount is the cupola or pintle.}
  everyone_aboard_has_a_seat: {bookkeeping: yes}
  driver_seat: driver
