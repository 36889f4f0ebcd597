ruleset: autoloader
title: Autoloader
extends: [armor-actions]

kinds:
  weapon:
    autoloader: bool = false
rules:
  autoloader:
    text: An autoloader reloads its cannon with an armor-piercing shell, and lets it fire again that turn.
    script: |
      allow fire_cannon(o, w), overwatch_fire(o, w) when w.autoloader despite once_per_turn
      after shoot(o, w) when w.autoloader and w.ammo > 0:
        w.shell = armor_piercing

examples:
  an autoloader fires until its rack is empty:
    vehicles:
      tank: {occupants: {ann: {role: gunner}}, weapons: {main: {caliber: 37, ammo: 2, autoloader: true}}}
      foe: {}
    dice: [1, 1]
    steps: |
      fire_cannon(ann, main, foe); fire_cannon(ann, main, foe)
      expect ann.actions == 1 and main.shell == none
  other cannons still fire once a turn:
    vehicles: {tank: {like: light_tank}, foe: {}}
    dice: [1]
    steps: |
      fire_cannon(tank.gunner, tank.main, foe)
      load(tank.loader, tank.main)
      expect refused fire_cannon(tank.gunner, tank.main, foe) by once_per_turn
  every other limit still holds:
    vehicles:
      tank: {damaged: [main_gun], occupants: {ann: {role: gunner}}, weapons: {main: {autoloader: true}}}
      foe: {}
    steps: expect refused fire_cannon(ann, main, foe) by gun_damage

words:
  weapon.autoloader:
    help: The cannon reloads itself, and may fire again in the same turn.
  autoloader: {quiet: yes}
