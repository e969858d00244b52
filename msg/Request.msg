# What the dialogue asks of the memory. It is resent until answered, and the next one waits.
# All kinds share one topic, because ROS keeps messages in order only within a topic.

# Find a customer by `face` or by `name`. Answered with a Profile.
uint8 LOOK_UP=1
# Store `order`. Answered with a Receipt.
uint8 STORE_ORDER=2
# Enrol a customer who has said yes, under `name` and any `face`. Answered with a Profile.
uint8 LINK=3
# Take the visit away from a wrongly recognised customer. Answered with a Profile.
uint8 UNLINK=4
# Erase the customer `customer_id`. Answered with an empty Profile.
uint8 FORGET=5
# Store `preferences` for the customer `customer_id`. Answered with a Profile.
uint8 PREFER=6

std_msgs/Header header

# The visit's UUID, and a count of its requests. The answer repeats both.
string visit
uint32 request

uint8 kind

# For LOOK_UP and LINK. Empty if not known.
string face
string name

# For LOOK_UP: how many of the latest orders count towards the usual. 0 counts them all.
uint64 window

# For STORE_ORDER. With `sets_usual`, the customer makes this order their usual.
Order order
bool sets_usual

# For LOOK_UP: the code with which a study's participant has checked in, which outranks the face.
string code

# For FORGET and PREFER: the customer's UUID.
string customer_id

# For LOOK_UP: the usual is a whole order. If false, it is one drink, and one snack or none.
bool whole_usual true

# For PREFER: standing wishes. Each replaces its group's earlier ones, for the items that it holds for.
Preference[] preferences
