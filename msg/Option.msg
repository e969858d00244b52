# What was chosen in one of an item's option groups.

# The group's name in the menu, such as "milk".
string group

# Exactly one value, unless `many` is true.
string[] values

# The group allows several values at once, as syrups do.
bool many
