# What the figures and fields are called, and which are only bookkeeping.
words:
  boarding_reach:
    label: reach for boarding
    help: How many places from a vehicle someone may be, and still get into it or onto it.
  worth_a_move:
    label: worth of a move
    help: >
      How much better a place must be before the stock tactic moves to it: about what firing on the move costs a shot.
  fair_shot_in_36:
    label: fair shot, in 36
    help: The chances in 36 to hit and get through at which attackers under the stock tactic stop closing in.
  equipment.at:
    label: place
    help: Where it lies, if it is not stowed.
