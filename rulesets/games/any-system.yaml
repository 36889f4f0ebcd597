# One game for all three systems. Its steps and watches use only the names in `core`, and
# what a single system needs to know stands under that system's name.
#
#   cupola run any-system --rules car-combat
#   cupola compare any-system armor-actions hex-crew car-combat
#   cupola compare any-system hex-crew hex-crew,lucky-escape
#
# A hit is not the same thing in each: a penetration in armor-actions, a To Kill roll in
# hex-crew, and a driver critical in car-combat, which wounds people and never wrecks the car.
game: Two hits on an armored car
rulesets: [armor-actions]
vehicles:
  scout:
    under:
      armor-actions: {hull: 3}
      hex-crew: {to_kill: 7, cs: 5, morale: 8}
      car-combat: {occupancy: 3}
    occupants:
      ann: {role: driver}
      bob: {role: gunner}
      cyd: {role: commander}
    weapons:
      main: {}
steps: |
  hit(scout, front)
  end_turn()
  if not knocked_out(scout): hit(scout, side)
  end_turn()
watch:
  knocked_out: knocked_out(scout)
  can_move: can_move(scout)
  can_fire: can_fire(scout)
  survivors: survivors(scout)

words:
  scout: scout car
