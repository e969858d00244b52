# All that the screens show of the open visit. Sent on each change, and twice a second.

std_msgs/Header header

# A JSON object, whose form is private to this package. It holds the name and the last few turns.
string content
