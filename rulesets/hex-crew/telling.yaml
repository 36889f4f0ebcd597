# How actions, rolls and the state of play are told to players. It changes no result.
words:
  coax: coaxial machine gun
  bow_mg: bow machine gun
  mg: machine gun

  vehicle:
    state:
      knocked out: knocked_out(it) and it.loss != burning_wreck
      a burning wreck: it.loss == burning_wreck
      crew lost: knocked_out(it) and survivors(it) == 0
      abandoned: abandoned(it)
      crew exposed: in_play(it) and it.armored and crew_exposed(it)
      buttoned up: in_play(it) and has_crew(it) and buttoned_up(it)
      in Motion: in_play(it) and it.in_motion
      immobilized: in_play(it) and it.immobilized
      bogged: in_play(it) and it.bogged
      shocked: in_play(it) and shocked(it)
      stunned: in_play(it) and stunned(it)
      shaken: in_play(it) and plus_one(it) and not stunned(it)
      crew broken: in_play(it) and crew_broken(it)
      recalled: not knocked_out(it) and recalled(it)
      captured: it.owner_before_capture != none and it.owner != it.owner_before_capture
      off the board: it.off_board
  occupant:
    state:
      on foot: it.vehicle == none and it == first(members(it))
      broken: it.broken and it == first(members(it)) and not is_crew(it)
  towed_gun: {state: {"towed by {it.towed_by}": it.towed_by != none}}

  # The sequence of play
  end_phase: {label: end of the phase, quiet: yes}
  skip_to: {told: "on to the {wanted} phase", quiet: yes}
  next_phase: {order: go on to the next phase, told: "the {game.phase} phase ends"}
  stun_wears_off: {quiet: yes}

  # Moving
  move: {order: {move: true, by road: by_road}, told: {"{v} moves": true, by road: by_road}}
  pivot: {label: turn on the spot, order: turn on the spot, told: "{v} turns on the spot"}
  stop: {order: stop, told: "{v} stops", quiet: yes}
  halt: {quiet: yes}
  push_speed:
    order: push for extra speed
    told: "{v} risks a breakdown for extra speed, which is resolved at the table"
  exit_board: {label: leave the board, order: leave the board, told: "{v} leaves the board"}
  cross_building:
    order:
      drive through a building: true
      at the cost of open ground: at_open_ground_cost
      within a factory: within_factory
    told: "{v} drives through a building"
  expose_crew:
    label: open the hatches
    order: open the hatches
    told: {"{v}'s crew opens the hatches": not v.open_topped, "{v}'s crew looks out over the side": v.open_topped}
  button_up: {order: button up, told: "{v} buttons up"}

  # Getting in and out
  abandon: {order: abandon the vehicle, told: "{v} is abandoned"}
  take_over:
    quiet: yes
    told: {"{o} mans {v} again": o.home == v, "{o} takes over as the crew of {v}": o.home != v}
  leave_vehicle:
    quiet: yes
    told:
      "{o.vehicle}'s crew gets out": is_crew(o)
      ? >-
        {o}{"'s unit" if count(members(o)) > 1 else ''} gets off
      : not is_crew(o)
  finish_transfer:
    quiet: yes
    told:
      ? >-
        {o}{"'s unit" if count(members(o)) > 1 else ''} fails to get aboard {v}
      : o.transfer not in [abandoning, unloading] and not comes_through(o, v)
  unload: {label: get off, order: get off, told: {}}
  load:
    label: get aboard
    order: {"board {v}": not as_rider, "climb onto {v} as riders": as_rider}
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} starts to board {v}
  enter:
    label: climb in as crew
    order: climb into {v} as its crew
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} starts to climb into {v}
  walk_to:
    label: walk to a vehicle
    order: walk to {v}
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} walks to {v}
  remove_weapon: {order: "take {w} along", told: "{o} takes {w} along"}
  spike: {order: "spike {w}", told: "{o} spikes {w}"}
  scuttle: {order: "destroy {v}", told: "{o} destroys {v}"}
  hook_up: {order: "hook up {g}", told: "{o} starts to hook up {g}"}
  unhook: {order: "unhook {g}", told: "{o} starts to unhook {g}"}

  # Firing
  fire_ordnance:
    label: fire ordnance at a vehicle
    order:
      fire at {target}'s {facing}: true
      from above: plunging_from_above
      with a To Hit number of {to_hit}: true
    told: "{w.vehicle} fires {w} at {target}'s {facing}"
    roll: to hit
    needs: "{to_hit - to_hit_drm(w)} or less"
    outcome: {a hit: rolled + to_hit_drm(w) <= to_hit, a miss: rolled + to_hit_drm(w) > to_hit}
  fire_ordnance_at_unit_on_foot:
    label: fire ordnance at a unit on foot
    order: shell {target}, with a To Hit number of {to_hit}
    told: "{w.vehicle} fires {w} at {target}, on foot"
    roll: to hit
    needs: "{to_hit - to_hit_drm(w)} or less"
    outcome: {a hit: rolled + to_hit_drm(w) <= to_hit, a miss: rolled + to_hit_drm(w) > to_hit}
  fire_at_people:
    label: fire at those aboard
    order:
      fire at those aboard {target}: true
      from the {facing}: facing != front
      at range {range}: range != 1
      from {levels_above} levels above: levels_above > 0
      in terrain of {tem}: tem != 0
    told: "{w.vehicle} fires {w} at those aboard {target}"
  fire_weapon_at_unit_on_foot:
    label: fire a weapon at a unit on foot
    order: {"fire at {target}": true, "in terrain of {tem}": tem != 0}
    told: "{w.vehicle} fires {w} at {target}, on foot"
  fire_small_arms:
    order:
      fire small arms at {target}: true
      from the {facing}: facing != front
      at range {range}: range != 1
      from {levels_above} levels above: levels_above > 0
      in terrain of {tem}: tem != 0
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} fires small arms at those aboard {target}
  fire_small_arms_at_unit_on_foot:
    label: fire small arms at a unit on foot
    order: {"fire small arms at {target}": true, "in terrain of {tem}": tem != 0}
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} fires small arms at {target}, on foot
  overrun:
    order: overrun {target}, with firepower {firepower}
    told: "{v} overruns {target}"
  fight_from:
    order: attack in Close Combat
    told: "{v} attacks in Close Combat"
    roll: for Close Combat
    outcome: a final roll of {rolled + close_combat_drm(v)}
  fight_on_foot:
    order: attack in Close Combat
    told: >-
      {o}{"'s unit" if count(members(o)) > 1 else ''} attacks in Close Combat, with a firepower of {own_firepower(o)}
  crew_firepower_spent: {quiet: yes}

  # What fire does
  hit: {quiet: yes}
  ordnance_hit: {step: "{v} is hit on the {aspect} by {shot}", quiet: yes}
  set_hatches: {quiet: yes}
  go_aboard: {quiet: yes}
  bail_out: {quiet: yes}
  stunned_one_man_turret: {quiet: yes}
  roll_to_kill:
    roll: to kill
    whose: actor
    needs:
      less than {needed - to_kill_drm(v)}: needed - to_kill_drm(v) > 2
      2 to do any harm: needed - to_kill_drm(v) == 2
    outcome:
      a dud: rolled == dud_roll
      a kill: rolled != dud_roll and damage_from(rolled + to_kill_drm(v) - needed, aspect, shot) == fatal
      no effect: rolled != dud_roll and damage_from(rolled + to_kill_drm(v) - needed, aspect, shot) == harmless
      just short of a kill:
        rolled != dud_roll and damage_from(rolled + to_kill_drm(v) - needed, aspect, shot) not in [fatal, harmless]
  damage_effect: {quiet: yes}
  possible_shock: {told: {"{v}'s crew has to pass a task check, or be shocked": has_crew(v)}}
  infantry_fire:
    step: "{v} comes under small arms fire"
    roll: on the fire table, with firepower {firepower}
    whose: actor
  fire_on_foot:
    step: "{o} comes under fire, on foot"
    roll: on the fire table, with firepower {firepower}
    whose: actor
  sniper: {told: "a sniper fires at {v}'s crew"}
  mine_attack: {roll: "for the mines, with firepower {firepower}", whose: actor}
  reduce_one: {roll: for the unit that is reduced, whose: actor}
  kill_units: {roll: for a unit that is killed, whose: actor}
  sniper_on_armor: {label: sniper against armor, roll: for the effect of his shot, whose: actor}
  sniper_on_thin_skin: {label: sniper against thin skin, roll: for the effect of his shot, whose: actor}
  shock_recovery: {roll: to recover from Shock}
  kill_confirmation: {roll: to see if it is still in action}
  task_check:
    roll: for a task check
    needs: "{morale_of(o) - check_drm(o)} or less"
    outcome: {passed: result, failed: not result}
  morale_check:
    roll: for morale
    needs: "{morale_of(o) - penalty - check_drm(o)} or less"
    outcome:
      casualties: rolled == casualty_roll
      failed: rolled != casualty_roll and rolled + penalty + check_drm(o) > morale_of(o)
      when already broken: rolled != casualty_roll and rolled + penalty + check_drm(o) > morale_of(o) and o.broken
      only just passed: rolled != casualty_roll and rolled + penalty + check_drm(o) == morale_of(o)
      passed: rolled != casualty_roll and rolled + penalty + check_drm(o) < morale_of(o)
  pin:
    quiet: yes
    told:
      ? >-
        {o}{"'s unit" if count(members(o)) > 1 else ''} is pinned
      : steady(o)
  break_unit:
    quiet: yes
    outcome:
      ? >-
        {o}{"'s unit" if count(members(o)) > 1 else ''} breaks
      : o.alive and o.broken
  try_to_survive:
    roll: to get out alive
    needs: "{survival_number(o.vehicle) - survival_drm(o)} or less"
    outcome:
      saved: rolled + survival_drm(o) <= survival_number(o.vehicle)
      lost: rolled + survival_drm(o) > survival_number(o.vehicle)
