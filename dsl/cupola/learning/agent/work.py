"""What things count as. Learning is measured in work, of which a unit takes a little under a nanosecond.

A byte of the lists that the rules make is one unit too.
"""

AN_OPERATION = 5  # of the rules
A_MEASURE = 5
A_TERM = 5
A_LISTING = 10
AN_OPTION = 30
A_DIE = 60
A_GROUP = 10
A_MATRIX = 100
A_DECISION = 150
A_ROW_UPDATE = 25
A_PLAY = 300
A_TRAP = 2_000_000
