# The robot needs a person at the counter.

std_msgs/Header header

# The visit's UUID.
string visit

# One of allergy, asked, forget, not_understood and not_sure_placed. More may be added.
string reason
