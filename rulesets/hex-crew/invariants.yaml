rules:
  the_dead_rest:
    text: The dead take no action.
    script: |
      forbid any action(o: occupant) when not o.alive because "{o} is dead"

  shaken_crews_are_buttoned_up:
    cite: "5.33, 5.34"
    text: Nobody inside a stunned or shocked vehicle is exposed, and nor is anyone broken who is under armor.
    script: |
      always(v: vehicle): not (stunned(v) or shocked(v))
        or not any(o.alive and o.exposed and not o.rider for o in v.occupants)
        because "{v} is stunned or shocked, so all inside it must be buttoned up"
      always(v: vehicle): not v.armored
        or not any(o.alive and o.exposed and o.broken and not o.rider for o in v.occupants)
        because "broken units inside {v} must be buttoned up"

  only_the_fit_keep_moving:
    cite: "5.311, 5.34, 5.41"
    text: A vehicle is in Motion only while it is fit to move.
    script: |
      always(v: vehicle): not v.in_motion or v.off_board or can_move(v)
        because "{v} is not fit to move, so it cannot be in Motion"

  crews_sit_inside:
    cite: "5.1"
    text: A vehicle is manned from the inside.
    script: |
      always(v: vehicle): not any(o.rider for o in manning(v))
        because "only a passenger may ride on the outside of {v}"

examples:
  the dead take no action:
    state: {phase: movement}
    vehicles: {tank: {weapons: {gun: {}}}}
    occupants: {fay: {beneath: tank}}
    steps: |
      expect can enter(fay, tank)
      kill(fay)
      expect refused enter(fay, tank) by the_dead_rest
  the invariants hold through every roll of a bad turn:
    vehicles:
      track:
        in_motion: true
        open_topped: true
        weapons: {mg: {}}
        occupants: {ann: {role: gunner}, pat: {}}
    steps: |
      infantry_fire(track, 4, air_burst=true)
      sniper(track)
      end_turn()
      expect not stunned(track) and not crew_broken(track)
  a stunned crew cannot start exposed:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: gunner, stunned: true, exposed: true}}}}
    breaks: shaken_crews_are_buttoned_up
  nor can a shocked one:
    vehicles: {tank: {shock: shock_due, weapons: {gun: {}}, occupants: {ann: {role: gunner, exposed: true}}}}
    breaks: shaken_crews_are_buttoned_up
  an immobilized vehicle cannot start in Motion:
    vehicles: {tank: {like: m4, immobilized: true, in_motion: true}}
    breaks: only_the_fit_keep_moving
  a driver cannot be a rider:
    vehicles: {tank: {weapons: {gun: {}}, occupants: {ann: {role: driver, rider: true}}}}
    breaks: crews_sit_inside
