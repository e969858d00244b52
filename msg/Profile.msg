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

# For a look-up by face or by a study's code.
OpenOrder open_order

# In answer to LINK: by_face or by_name, for how they will be found again; or needs_full_name or
# name_taken, which store nothing. Empty for a study's participant, whom their code finds.
string enrolment

# Their latest order that is not cancelled or void.
OrderLine[] last_order

# Their standing wishes.
Preference[] preferences
