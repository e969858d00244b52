# A recogniser's report of one face. The face stays until `present` is false; repeats change nothing.

std_msgs/Header header

# The recogniser's lasting id for the person, at most 128 characters. Empty for an unknown face.
string id

# The recogniser's label and its certainty, from 0 to 1. They are for recordings only: the robot
# takes names from its own memory, and recognisers report new faces with full confidence.
string name
float32 confidence

# False once the face has gone out of sight.
bool present
