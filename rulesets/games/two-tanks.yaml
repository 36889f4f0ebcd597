# Two tanks trade their last two shells. The Sherman is in the open but shoots first.
game: Two tanks
rulesets: [armor-actions]

vehicles:
  sherman: {like: medium_tank, weapons: {main: {ammo: 2}, mg: {ammo: 0}}}
  panzer: {like: sherman, cover: light_cover}

steps: |
  repeat 2:
    if can load(sherman.loader, sherman.main):
      load(sherman.loader, sherman.main)
    if can fire_cannon(sherman.gunner, sherman.main, panzer):
      fire_cannon(sherman.gunner, sherman.main, panzer)
    if can load(panzer.loader, panzer.main):
      load(panzer.loader, panzer.main)
    if can fire_cannon(panzer.gunner, panzer.main, sherman):
      fire_cannon(panzer.gunner, panzer.main, sherman)
    end_turn()

watch:
  sherman knocked out: knocked_out(sherman)
  panzer knocked out: knocked_out(panzer)
  sherman survivors: survivors(sherman)
  panzer survivors: survivors(panzer)
