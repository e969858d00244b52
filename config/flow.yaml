# The shape of a visit. A key that is left out keeps the value shown here.
version: 1

# The steps that exist. Their sequence is fixed, and a step is skipped when the customer has
# already answered it.
steps:
  - greeting   # say hello, and offer a regular their usual
  - order      # take items, and ask for required options such as the size
  - more       # "anything else?"
  - read_back  # read the order back, and place it on a yes
  - name       # ask a newcomer's name
  - consent    # after placing the order, ask whether the robot may remember them
  - farewell

# Whether the robot greets an arrival, or waits to be spoken to.
robot_speaks_first: true

# How many drinks and snacks an order has room for. With no room left, a new one replaces the
# last. null sets no bound.
max_drinks: null
max_snacks: null

# If false, the robot makes no asides and asks about no gaps: it only follows the steps.
ask_when_unsure: true

# Whether looking a name up takes a turn of its own.
announce_look_up: false

# How many of a customer's latest orders count towards their usual. null counts them all.
usual_window: 30

# The usual is a whole order, with its quantities and notes. If false, it is the most frequent
# first drink and, counted apart, the most frequent first snack or none, as in the data sets.
whole_usual: true

# Seconds of silence after which a question is asked once more. null never reminds.
remind_after: 20
