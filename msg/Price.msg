# What an order came to when it was confirmed. Both fields are empty if that is not known.

# A decimal, such as "7.40".
string amount

# As its currency is written, such as "$7.40".
string written
