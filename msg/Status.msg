# A node's heartbeat, sent twice a second. The graph is ready when all four nodes are matched.

std_msgs/Header header

# The node's role: recognition, speech_input, dialogue or memory.
string node

# Its topics to and from the other nodes have found their other ends.
bool matched
