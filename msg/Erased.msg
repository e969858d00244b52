# The customer of the latest visit has been forgotten from outside it, as by the staff.
# Sent twice a second until the memory is asked about someone else.

std_msgs/Header header

# The customer's UUID.
string customer_id
