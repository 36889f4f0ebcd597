# Nine people in a pickup take two driver criticals. Above six people each critical hits two of
# them, and every death changes the columns that the next one is rolled on.
#
#   cupola run car-loaded-pickup
#   cupola compare car-loaded-pickup car-combat car-book-table
game: The loaded pickup
rulesets: [car-combat]
vehicles:
  flatbed:
    like: pickup
    speed: 60
    occupants:
      ann: {role: driver}
      bob: {}
      cyd: {}
      dee: {}
      eve: {}
      fay: {}
      gus: {}
      hal: {}
      ivy: {}
steps: |
  hit(flatbed, front)
  end_phase()
  hit(flatbed, side)
watch:
  survivors: survivors(flatbed)
  driver_alive: ann.alive
  out_of_control: out_of_control(flatbed)

words:
  flatbed: flatbed
