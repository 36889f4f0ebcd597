# How actions, rolls and the state of play are told to players. It changes no result.
words:
  main: main gun
  mg: machinegun
  smg: submachine gun

  vehicle:
    state:
      knocked out: knocked_out(it) and not it.cooked_off
      burnt out: it.cooked_off
      hull {it.hull}: not knocked_out(it)
      "{it.damaged} damaged": count(it.damaged) > 0 and not knocked_out(it)
      "{[o.role for o in every occupant if o.home == it and not o.alive]} killed":
        survivors(it) > 0 and any(o.home == it and not o.alive for o in every occupant)
      all killed: survivors(it) == 0 and any(o.home == it for o in every occupant)
      "{[o.role for o in it.occupants if o.alive and o.wounds > 0]} wounded":
        any(o.alive and o.wounds > 0 for o in it.occupants)
      "{[o.role for o in it.occupants if o.alive and turned_out(o)]} turned out":
        any(o.alive and turned_out(o) for o in it.occupants)
      in {terrain_cover_of_vehicle(it)}: terrain_cover_of_vehicle(it) != no_cover and not knocked_out(it)
  equipment: {state: {destroyed: it.destroyed}}

  # Firing
  fire_cannon:
    label: fire the cannon
    order:
      fire {w} at {target}: target != none and facing == front
      fire {w} at {target}'s {facing}: target != none and facing != front
      fire {w} at {soldier}: target == none
      from the {facing}: target == none and facing != front
    told:
      "{o} fires {w} at {target}": target != none and facing == front
      "{o} fires {w} at {target}'s {facing}": target != none and facing != front
      "{o} fires {w} at {soldier}": target == none
      with high explosive: w.shell == high_explosive and w.type == cannon
      taking careful aim: o.precise
  fire_machinegun:
    label: fire a machinegun
    order:
      fire {w} at {target}: target != none and facing == front
      fire {w} at {target}'s {facing}: target != none and facing != front
      fire {w} at {soldier}: target == none
      from the {facing}: target == none and facing != front
    told:
      "{o} fires {w} at {target}": target != none and facing == front
      "{o} fires {w} at {target}'s {facing}": target != none and facing != front
      "{o} fires {w} at {soldier}": target == none
      taking careful aim: o.precise
  fire_small_arm:
    label: fire a small arm
    order:
      fire {w} at {target}: target != none and facing == front
      fire {w} at {target}'s {facing}: target != none and facing != front
      fire {w} at {soldier}: target == none
      from the {facing}: target == none and facing != front
    told:
      "{o} fires {w} at {target}": target != none and facing == front
      "{o} fires {w} at {target}'s {facing}": target != none and facing != front
      "{o} fires {w} at {soldier}": target == none
      taking careful aim: o.precise
  base_of_fire:
    label: base of fire
    order:
      fire a long burst from {w} at {target}: target != none and facing == front
      fire a long burst from {w} at {target}'s {facing}: target != none and facing != front
      fire a long burst from {w} at {soldier}: target == none
      from the {facing}: target == none and facing != front
    told:
      "{o} fires a long burst from {w} at {target}": target != none and facing == front
      "{o} fires a long burst from {w} at {target}'s {facing}": target != none and facing != front
      "{o} fires a long burst from {w} at {soldier}": target == none
      taking careful aim: o.precise
  heavy_base_of_fire:
    label: heavy base of fire
    order:
      fire two heavy bursts from {w} at {target}: target != none and facing == front
      fire two heavy bursts from {w} at {target}'s {facing}: target != none and facing != front
      fire two heavy bursts from {w} at {soldier}: target == none
      from the {facing}: target == none and facing != front
      then at {second_target}: second_target != none
      then at {second_soldier}: second_soldier != none
    told:
      "{o} fires two heavy bursts from {w} at {target}": target != none and facing == front
      "{o} fires two heavy bursts from {w} at {target}'s {facing}": target != none and facing != front
      "{o} fires two heavy bursts from {w} at {soldier}": target == none
      then at {second_target}: second_target != none and second_target != target
      then at {second_soldier}: second_soldier != none and second_soldier != soldier
      taking careful aim: o.precise
  overwatch_fire:
    label: overwatch fire
    order:
      fire {w} from overwatch at {target}: target != none and facing == front
      fire {w} from overwatch at {target}'s {facing}: target != none and facing != front
      fire {w} from overwatch at {soldier}: target == none
      from the {facing}: target == none and facing != front
    told:
      "{o} fires {w} from overwatch at {target}": target != none and facing == front
      "{o} fires {w} from overwatch at {target}'s {facing}": target != none and facing != front
      "{o} fires {w} from overwatch at {soldier}": target == none
      with high explosive: w.shell == high_explosive and w.type == cannon
      taking careful aim: o.precise
  precision_fire: {label: take careful aim, order: take careful aim, told: "{o} takes careful aim", quiet: yes}
  overwhelming_fire:
    order: make ready {w} for overwhelming fire, with a {order} {range}
    told: "{o} makes ready {w} for overwhelming fire"
  overwatch: {order: go on overwatch, told: "{o} goes on overwatch", quiet: yes}
  overwatch_field_of_view: {quiet: yes}
  melee:
    order: {"attack {soldier} hand to hand": true, "from the {facing}": facing != front}
    told: "{o} attacks {soldier} hand to hand"
  load: {order: "load {w} with {shell}", told: "{o} loads {w} with {shell}", quiet: yes}
  unload: {order: "unload {w}", told: "{o} unloads {w}", quiet: yes}

  # What a shot does
  check_hit:
    label: roll to hit
    roll: to hit
    needs: "{max(cover - bonus + 1, 1)}+"
    outcome: {a hit: result, a miss: not result}
  check_penetration:
    label: roll to penetrate
    roll: to get through the armor
    whose: actor
    needs: "{max(armor_on(target, facing) - penetration(w) + 1, 1)}+"
    outcome: >-
      {rolled} {"-" if penetration(w) < 0 else "+"} {abs(penetration(w))} against armor {armor_on(target, facing)}:
      {"it gets through" if result else "it bounces off"}
  hit: {quiet: yes}
  strike: {step: "{w} hits {target}'s {facing}"}
  damage_type: {roll: for the damage, whose: actor}
  crew_kill: {roll: for whose seat is struck, whose: actor}
  strike_seat:
    quiet: yes
    told:
      "nobody is hit, since {v} carries no {role}":
        not any(o.role == role and (o.home == v or o.vehicle == v) for o in every occupant)
      nobody alive is in that seat: >-
        any(o.role == role and (o.home == v or o.vehicle == v) for o in every occupant)
        and not any(o.role == role and o.alive and inside(o) for o in v.occupants)
  part_damage: {roll: for the part that is damaged, whose: actor}
  damage_hull:
    quiet: yes
    told:
      "{v} is down to hull {v.hull - 1}": v.hull > 1
      "{v} is knocked out": v.hull == 1
  damage_part: {step: "{v} takes damage to the {part}", quiet: yes}
  cook_off:
    outcome: {"{v} is burnt out": v.cooked_off}
  wound:
    told: {"{o} is wounded": o.alive and o.wounds + amount < o.health and amount > 0}

  # Moving
  drive_slow:
    order: {drive slowly: true, "with the guns on {aim_at}": aim_at != none}
    told: "{o.vehicle} drives up to {o.vehicle.speed_cm} cm forward"
  drive:
    label: drive at top speed
    order: {drive at top speed: true, "with the guns on {aim_at}": aim_at != none}
    told: "{o.vehicle} drives up to {o.vehicle.top_speed_cm} cm along the road"
  walk: {order: walk, told: "{o} walks up to {walk_cm} cm"}
  get_in: {order: "get into {v}", told: "{o} gets into {v}"}
  get_out: {order: get out, told: "{o} gets out"}
  mount: {order: "climb onto {v}", told: "{o} climbs onto {v}"}
  dismount: {order: jump down, told: "{o} jumps down"}
  turn_out: {order: turn out of the hatch, told: "{o} turns out of the hatch"}
  turn_in: {order: turn in and close the hatch, told: "{o} turns in and closes the hatch"}
  stay_low: {order: stay low, told: "{o} stays low"}
  throw: {order: "throw an object {cm} cm", told: "{o} throws an object {cm} cm"}
  deploy:
    order: work at deploying {e}
    told: "{o} works at deploying {e}"
    outcome: {it is ready: deployed(e)}
