# One turn of the customer, with the robot's own echo already dropped.

# Stamped when the transcript arrived.
std_msgs/Header header

# At most 1,000 characters, and never blank.
string text

# Typed, as opposed to spoken.
bool typed
