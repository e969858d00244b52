# What was chosen in one option group, of an item or of the whole order.

# The group's name in the menu, such as "milk".
string group

# Exactly one value, unless `many` is true.
string[] values

# The group allows several values at once, as syrups do. Also true with no values, which is a
# default that was refused: "no milk".
bool many

# How many of each of `values`, as in "two sugars". Empty if there is one of each.
uint32[] counts
