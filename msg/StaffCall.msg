# The robot needs a person at the counter.

std_msgs/Header header

# The visit's UUID.
string visit

# One of allergy, asked, forget, not_understood, not_sure_placed, earlier_order (they speak of an
# order that the robot cannot find) and already_made (they want to cancel it). More may be added.
string reason
