# One shot gets through the armor of a fully crewed tank. To see what a house rule does to that:
#   cupola compare one-hit armor-actions wet-stowage
game: One hit
rulesets: [armor-actions]

vehicles:
  tank:
    like: medium_tank
    weapons: {main: {ammo: 10}}
    under:
      wet-stowage: {wet_stowage: true}

steps: hit(tank)

watch:
  survivors: survivors(tank)
  knocked out: knocked_out(tank)
  can move: can_move(tank)
  can fire: can_fire(tank)
  hull: tank.hull
