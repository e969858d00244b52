# The memory's answer about a customer.

std_msgs/Header header

# Those of the Request. An answer for another visit is dropped.
string visit
uint32 request

# The customer's UUID. Empty for nobody, and then so is the rest.
string customer_id
string name

# Their usual order, after any simulated error.
OrderLine[] usual

# How many of their orders the memory holds.
uint32 orders

# What a study or a simulated error did to this answer.
Trial trial
