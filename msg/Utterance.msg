# One turn of the customer, with the robot's own echo already dropped.

# Stamped when the transcript arrived.
std_msgs/Header header

# At most 1,000 characters, and never blank.
string text

# Typed, as opposed to spoken.
bool typed

# The recogniser's doubt, from 0 to 1, that the customer said these words.
float64 doubt

# The robot's last reply was not heard to its end, so a yes to it places nothing.
bool interrupts
