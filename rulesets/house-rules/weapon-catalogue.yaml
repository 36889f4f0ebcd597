ruleset: weapon-catalogue
title: A weapon catalogue
text: Four real guns to fit to any tank, with made-up figures, and a stronger light cannon.
extends: [armor-actions]

# The calibers are the real guns'. The game figures are made up for this sample.
presets:
  two_pounder: {kind: weapon, caliber: 40, penetration: 3}
  kwk_39: {kind: weapon, caliber: 50, penetration: 4}
  kwk_40: {kind: weapon, caliber: 75, penetration: 5, accuracy: 1}
  kwk_36: {kind: weapon, caliber: 88, penetration: 7, accuracy: 1}
change:
  presets:
    light_cannon: {penetration: 3}

examples:
  a game picks its guns from the catalogue:
    vehicles:
      tank:
        weapons:
          small: {like: two_pounder}
          medium: {like: kwk_39}
          long: {like: kwk_40}
          big: {like: kwk_36, ammo: 5}
    steps: |
      expect not is_heavy(small) and not is_heavy(medium) and is_heavy(long)
      expect penetration(big) == 7 and big.ammo == 5
  a changed preset changes the vehicles built from it:
    vehicles: {tank: {like: light_tank}}
    steps: expect tank.main.penetration == 3
