# The staff's sold-out switches. Sent twice a second.

std_msgs/Header header

# Names of items and option values that are sold out, besides those that the menu file marks.
string[] sold_out
