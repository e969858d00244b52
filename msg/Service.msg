# How the dialogue stands. Sent on each change, and twice a second.

std_msgs/Header header

# The staff have paused the robot.
bool paused

# The open visit's UUID, or empty.
string visit
