# Is the better aim worth it? A tank drives up with its crew exposed, past a sniper and a squad.
# On its next turn a heavy machine gun tries its armor, and it opens up again if it may.
game: Heads out
rulesets: [hex-crew]
state: {phase: movement}
vehicles:
  panzer:
    cs: 6
    machine_gun_to_kill: 3
    occupants:
      keller: {role: commander, leader_morale: 9}
      brandt: {role: gunner}
      vogel: {role: driver}
    weapons: {gun: {}, coax: {like: coaxial_machine_gun}}
steps: |
  expose_crew(panzer)
  move(panzer, by_road=true)
  infantry_fire(panzer, 12)
  sniper(panzer)
  end_turn()

  end_turn()
  skip_to(movement)
  if can move(panzer): move(panzer)
  ordnance_hit(panzer, bullets)
  if can expose_crew(panzer): expose_crew(panzer)
  infantry_fire(panzer, 8)
  end_turn()
watch:
  adds_one: plus_one(panzer)
  recalled: recalled(panzer)
  leader_lives: keller.alive
  knocked_out: knocked_out(panzer)
