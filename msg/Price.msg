# What an order came to when it was confirmed. All fields are empty if that is not known.

# A decimal, such as "7.40".
string amount

# As its currency is written, such as "$7.40".
string written

# What each of the order's lines came to, as decimals. Options of the whole order make up any rest.
string[] lines
