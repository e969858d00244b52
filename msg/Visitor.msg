# Whom the robot is serving, after debouncing. Sent on each change, and twice a second.

std_msgs/Header header

# A UUID for one person's unbroken stay at the counter. Empty when nobody is there.
string stay

# The face id, after any simulated error. Empty for an unknown face.
string face

# Someone else may be speaking: they stand beside the visitor, or are there while the visitor is away.
bool contested

# The error that was made on purpose: miss, false_alarm, or empty for none. A false alarm's `face` is
# a decoy's, never a customer's.
string induced

# The visitor is out of sight, and their stay ends unless they come back.
bool away
