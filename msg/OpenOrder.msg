# A customer's order from an earlier visit today that has not been handed over.

# The order's UUID. Empty for none, and then so is the rest.
string id

# The revision that stands. To change or cancel the order, store the next one.
uint32 revision

# As in Order.
uint32 number
OrderLine[] lines
string alert

# As in Request.
bool sets_usual

# As in Order.
Option[] order_options
Price total
bool for_others
