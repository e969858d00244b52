# A customer's standing wish, such as "always oat milk".

# The option group's name in the menu.
string group

# Empty for none of that group: "never any milk".
string value

# How many of a counted value, or 0 if they did not say.
uint32 count

# The items or categories that it holds for: "in my tea". Empty for all.
string[] within
