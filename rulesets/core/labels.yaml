# What the figures and fields are called, and which are only bookkeeping.
words:
  occupant.role: {help: The job that this person has aboard.}
  occupant.alive: {help: No longer true once this person is killed.}
  occupant.exposed:
    help: Head and shoulders out of the armor, where fire can reach them.
  occupant.home: {bookkeeping: yes, help: The vehicle whose survivors this person counts among.}
  co_driver: co-driver
  dual_role: dual-role crew
  core: shared rules
  deaths: {bookkeeping: yes}
  survival: {bookkeeping: yes}
