# How actions, rolls and the state of play are told to players. It changes no result.
words:
  vehicle:
    state:
      knocked out: false
      wrecked: knocked_out(it)
      "{it.damage_points} damage point{'s' if it.damage_points != 1 else ''} left": not knocked_out(it)
      "{it.speed} mph": not knocked_out(it)
      "{[o for o in it.occupants if not o.alive]} killed": any(not o.alive for o in it.occupants)
      "{[o for o in living(it) if out_of_action(o)]} out of action": any(out_of_action(o) for o in living(it))
      nobody driving: driverless(it) and not knocked_out(it)
      out of control: out_of_control(it) and not driverless(it) and not knocked_out(it)

  # Actions
  end_phase: {label: end of the phase, quiet: yes}
  move: {order: "move on at {v.speed} mph", told: "{v} moves on at {v.speed} mph", quiet: yes}
  drive:
    order:
      hold the speed at {o.vehicle.speed} mph: speed_change == 0
      speed up to {o.vehicle.speed + speed_change} mph: speed_change > 0
      brake by {-speed_change} mph: speed_change < 0
    told:
      "{o.vehicle} holds its speed at {o.vehicle.speed} mph": speed_change == 0
      "{o.vehicle} speeds up to {o.vehicle.speed + speed_change} mph": speed_change > 0
      "{o.vehicle} slows to {max(o.vehicle.speed + speed_change, 0)} mph": speed_change < 0
  fire: {order: "fire {w}", told: "{o} fires {w}"}
  change_over: {order: take over the wheel, told: "{o} takes over the wheel of {o.vehicle}"}
  eject: {order: eject, told: "{o} ejects from {o.vehicle}"}

  # Damage
  elsewhere: bodywork
  weapon_hit:
    step: "{w} hits {target}'s {facing}"
    roll: for the damage
    whose: actor
    needs: "{max(target.armour - w.damage_modifier + 1, 1)}+"
    outcome:
      "{rolled} {'-' if w.damage_modifier < 0 else '+'} {abs(w.damage_modifier)} against armor {target.armour}: no damage":
        rolled + w.damage_modifier - target.armour <= 0
      ? >-
        {rolled} {'-' if w.damage_modifier < 0 else '+'} {abs(w.damage_modifier)} against armor {target.armour}:
        {rolled + w.damage_modifier - target.armour} damage
      : rolled + w.damage_modifier - target.armour > 0
      leaving {target.damage_points - (rolled + w.damage_modifier - target.armour)}:
        0 < rolled + w.damage_modifier - target.armour < target.damage_points
      and {target} is wrecked: 0 < target.damage_points <= rolled + w.damage_modifier - target.armour
  critical_hit: {told: it is a critical hit, step: "{v} takes a critical hit on the {facing}"}
  standard_matrix: {label: critical hit target matrix, roll: for where it lands, whose: actor}
  two_seat_matrix: {label: two-seat target matrix, roll: for where it lands, whose: actor}
  cabin_on:
    told: that is close to the cabin
    roll: to see if it gets in
    whose: actor
    outcome: {it does: result == cabin, it does not: result != cabin}
  part_critical: {told: "it misses the cabin, and any other effect on {v} is left to the players"}
  hit: {quiet: yes}
  who_is_hit: {roll: for who is hit}
  more_than_six: {roll: for who is hit}
  wound: {roll: for the wound}
  lose_limb: {roll: for which limb is lost}
  lose_skill:
    quiet: yes
    told:
      "{o} is down to drive skill {max(o.skill - amount, 0)}":
        o.skill > 0 and amount > 0 and (o.vehicle == none or not knocked_out(o.vehicle))
  force_hazard_roll:
    quiet: yes
    told:
      "{o.vehicle} is over the safe speed of {safe_speed} mph, and must make a hazard roll":
        o.vehicle.speed > safe_speed and not knocked_out(o.vehicle)
  lose_control:
    quiet: yes
    told: {"{o.vehicle} goes out of control": not knocked_out(o.vehicle)}
  regain_control:
    outcome: {"{v} is back under control": not out_of_control(v)}
  cages:
    roll: for the passenger cage
    needs: an even number
    outcome: {"it saves {o}": rolled % 2 == 0, it does not help: rolled % 2 == 1}
  suppression:
    roll: for crash suppression
    outcome:
      it saves {o}: rolled >= speed_factor(o.vehicle)
      it does not help: rolled < speed_factor(o.vehicle)
