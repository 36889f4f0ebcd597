# What the figures and fields are called, and which are only bookkeeping.
words:
  usual_points_a_turn:
    label: usual move in points
    help: How far a tactic expects a vehicle to get in a turn, where the game does not say.
  turns_in_hand: {help: How many turns a tactic likes to have to spare on its way to the objective.}
  board_scale:
    label: scale of the board
    help: The width of one place, in the game's own measure of range.
  front_arc_degrees:
    label: front arc
    help: How many degrees to either side of its heading count as a vehicle's front.
  rear_arc_degrees: {label: start of the rear arc, help: How many degrees from its heading a vehicle's rear begins.}
  eye_height:
    help: How far above the ground a line of sight starts and ends, in levels.
  climbing_points: {label: cost of climbing, help: The extra movement points for each level climbed.}
  steepest_slope: {help: The most levels that a vehicle can go up or down in one step.}
  game.objective: {help: What the attackers have to do to win.}
  game.objective_area:
    help: The area to hold, or the edge to leave by.
  game.vehicles_to_leave:
    label: vehicles to get off
    help: How many attackers have to leave by the edge, where that is the objective.
  game.starts_at_the_exit:
    bookkeeping: yes
    help: An attacker that was set up on the way off, which is refused.
  vehicle.left_the_board:
    help: It has driven off, and takes no further part.
  vehicle.attacking: {help: It is on the side that has to gain the objective.}
  vehicle.broke_through: {help: It has left by the edge that is the objective.}
  vehicle.at: {label: place, help: Where it stands on the board.}
  vehicle.heading: {help: The way that its front points.}
  occupant.at:
    label: place
    help: Where someone on foot stands, once parted from their vehicle.
  place.terrain:
    help: What covers the ground. It decides the cost to enter, the cover and what blocks sight.
  place.level:
    help: "The height of the ground: 1 or more is a hill."
  north_east: north-east
  north_west: north-west
  south_east: south-east
  south_west: south-west
  board_markers: {bookkeeping: yes}
