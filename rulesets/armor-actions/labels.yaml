# What the figures and fields are called, and which are only bookkeeping.
words:
  actions_per_turn: {help: How many actions each person has in a turn.}
  top_speed_actions:
    label: actions to drive at top speed
    help: What Drive costs, along a road.
  base_of_fire_ammo: {label: base of fire ammunition, help: The rounds that a base of fire uses.}
  base_of_fire_accuracy: {help: What a base of fire adds to an accuracy that is below zero.}
  base_of_fire_suppression: {help: The suppression that a base of fire puts on its target.}
  heavy_base_of_fire_ammo: {label: heavy base of fire ammunition, help: The rounds that a heavy base of fire uses.}
  heavy_base_of_fire_accuracy: {help: What each shot of a heavy base of fire adds to its accuracy.}
  heavy_base_of_fire_suppression: {help: The suppression that each shot of a heavy base of fire puts on its target.}
  precision_accuracy:
    label: precision fire accuracy
    help: What precision fire adds to the accuracy of the next fire order.
  heavy_cannon_extra_actions:
    label: extra actions to fire a heavy cannon
    help: Added to the one action that any cannon takes.
  heavy_shell_extra_actions:
    label: extra actions to load a heavy cannon
    help: Added to the cost of loading it, and of unloading it.
  throw_from_hatch_cm: {label: throw from a hatch in cm, help: How far a grenade can be tossed out of an open hatch.}
  throw_in_the_open_cm: {label: throw on foot in cm, help: How far someone on foot can throw.}
  stay_low_cover: {label: cover for staying low, help: What Stay Low adds to the number that a shot must beat.}
  fire_from_vehicle_accuracy:
    label: accuracy of small arms from a vehicle
    help: Added to the accuracy of a small arm that is fired from a hatch, or by a rider.
  walk_cm: {label: walk in cm, help: How far someone on foot moves for one action.}
  melee_accuracy: {help: Added to the die when striking a soldier by hand.}
  melee_damage: {help: The damage of a blow that lands.}
  overwhelming_rapid_fire:
    label: rapid fire for overwhelming fire
    help: The rapid fire that a small arm needs to give overwhelming fire.
  overwhelming_suppression:
    label: overwhelming fire suppression
    help: What overwhelming fire adds to the suppression on its target.
  blast_damage:
    help: What a high-explosive hit does to everyone turned out of the vehicle, or riding on it.
  high_explosive_penetration:
    label: high-explosive penetration
    help: Added to the penetration of a high-explosive shell.
  largest_light_caliber:
    label: largest light caliber in mm
    help: A cannon above this is heavy, and slower to load and fire.
  vehicle.cover: {help: What the terrain that it stands in gives it.}
  vehicle.hull:
    help: Hull points left. With none, it is knocked out.
  vehicle.damaged: {help: The parts that have been put out of action.}
  vehicle.cooked_off:
    help: Its ammunition has blown up, with the loss of all inside.
  vehicle.speed_cm: {label: speed in cm, help: How far one Drive Slow takes it.}
  vehicle.top_speed_cm:
    label: top speed in cm
    help: How far Drive takes it, along a road.
  vehicle.on_road: {label: on a road, help: It may use its top speed.}
  vehicle.front_armor:
    help: What a die plus penetration has to beat, from the front.
  vehicle.side_armor:
    help: What a die plus penetration has to beat, from the side, the rear, above or below.
  vehicle.suppression: {help: Put on it by fire. The players apply its effects.}
  vehicle.aimed_at: {bookkeeping: yes, help: The vehicle that its turret points at.}
  occupant.exposed:
    label: turned out
    help: Standing halfway out of an open hatch, where fire can reach them.
  occupant.riding: {help: Mounted on the outside of the vehicle.}
  occupant.cover:
    label: cover on foot
    help: What the terrain gives this person, when on foot.
  occupant.hatch:
    help: The hatch that this person turns out of, which decides their cover.
  occupant.precise: {label: aiming, help: Precision fire is stacked onto their next fire order.}
  occupant.staying_low:
    help: Turned out with their head down, for better cover.
  occupant.on_overwatch:
    help: Holding fire, to shoot at an enemy that moves.
  occupant.spotted: {bookkeeping: yes, help: Who last moved while this person was on overwatch.}
  occupant.suppression: {help: Put on this person by fire. The players apply its effects.}
  occupant.actions: {help: How many this person has left in this turn.}
  occupant.health: {help: The damage that kills this person.}
  occupant.wounds: {help: The damage taken so far.}
  weapon.fired: {bookkeeping: yes, help: A cannon that has fired in this turn.}
  weapon.overwhelming: {bookkeeping: yes, help: The order that overwhelming fire is stacked onto.}
  weapon.overwhelming_range: {bookkeeping: yes, help: The range at which overwhelming fire was declared.}
  weapon.type:
    help: Its class, which decides who fires it and with which orders.
  weapon.caliber:
    label: caliber in mm
    help: It matters only for a cannon, which is heavy above {largest_light_caliber} mm.
  weapon.ammo:
    label: ammunition
    help: Rounds left, the loaded one included.
  weapon.shell:
    label: loaded with
    help: The shell in the breech, or none when it is empty.
  weapon.accuracy: {help: Added to the die to hit.}
  weapon.penetration: {help: Added to the die to get through armor.}
  weapon.damage: {help: What a hit does to a person.}
  weapon.rapid_fire:
    help: Its rating for the orders that need one, or 0 if it has none.
  weapon.in_turret:
    label: in the turret
    help: It turns with the turret, and not only with the hull.
  weapon.carrier: {label: carried by, help: Whose small arm it is.}
  weapon.destroyed: {help: It can never fire again.}
  equipment.stowed_in:
    help: The vehicle that carries it, or none if it lies on the ground.
  equipment.deploy_time: {help: How many actions it takes to set up.}
  equipment.deploy_progress: {label: actions spent deploying, help: It is deployed once this reaches its deploy time.}
  equipment.destroyed: {help: It was lost in a cook-off.}
  armor_piercing: armor-piercing
  high_explosive: high-explosive
