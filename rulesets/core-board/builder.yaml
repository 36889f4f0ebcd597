builder:
  start:
    state: {battle_turns_left: 6}
    players:
      attackers: {controls: [], wants: attackers_win(), plays: stock}
      defenders: {controls: [], wants: defenders_win(), plays: stock}
    steps: fight_battle()
    watch:
      attackers win: attackers_win()
      attackers left: attackers_left()
      defenders left: defenders_left()
  sides:
    attackers_win(): {attacking: true}
    defenders_win(): {}
  settings:
    battle_turns_left: {label: Turns, least: 1}
    objective: {label: "To win, the attackers have to"}
    objective_area: {label: The area, when: {objective: [hold_the_area, leave_by_the_edge]}}
    vehicles_to_leave: {label: How many have to leave, least: 1, when: {objective: [leave_by_the_edge]}}
