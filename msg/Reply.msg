# One turn of the robot, with the state of the visit after it.

std_msgs/Header header

# The visit's UUID.
string visit

# Empty if the staff have taken over, and the order has changed without a word.
string text

# What the robot is waiting for: order, usual, option, more, confirmation, name, consent, check
# (any other yes or no) or nothing. Ignore a value that you do not know.
string expects

# The customer's name, or empty.
string customer

# The order as it stands, placed or not.
OrderLine[] order

# The customer's usual order. Empty if they have none.
OrderLine[] usual

# The order is stored. Stays true for the rest of the visit.
bool placed

# Counts the visit's replies. A Tap repeats it.
uint32 turn

# The answers to offer as buttons, besides the menu's items.
Choice[] choices

# The order's price, as the robot says it. Empty if the menu lacks a price for it.
string total

# What `text` says, act by act: any statements, then at most one question.
Act[] acts

# The options of the whole order, such as eat in or take away.
Option[] order_options
