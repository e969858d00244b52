# The memory's word that an order is committed. Only now does the robot call it placed.

std_msgs/Header header

# Those of the Request. An answer for another visit is dropped.
string visit
uint32 request

# The pick-up number, or 0 for none.
uint32 number

# A cancellation came too late: the order is made or collected, and stays so.
bool refused
