# One revision of an order. On the `order` topic it has been committed to the database.
# A restart can repeat a revision, so keep the highest `revision` for each `id`.

string PLACED="placed"
string CANCELLED="cancelled"
# Stored after the robot had said that it was not sure: the staff should ask the customer.
string CHECK="check"
# Set by the staff. A void order does not shape the usual.
string MADE="made"
string COLLECTED="collected"
string VOID="void"

std_msgs/Header header

# The visit's UUID.
string visit

# The order's UUID, the same in all its revisions.
string id
uint32 revision

# One of the six above.
string status

# The pick-up number. 0 until the order is stored.
uint32 number

# The UUID and the name of the known customer who ordered. Empty for anyone else, which includes a
# newcomer: they are asked whether they may be remembered only after their order is stored.
string customer_id
string customer

# A cancellation repeats the lines that it cancels.
OrderLine[] lines

# What the customer said that they must avoid, in their own words, or empty. It is health data: keep
# it no longer than the hand-over. In a Request, empty leaves any alert as it is.
string alert

# The order had an alert, whose words went at the hand-over or at midnight. Ask the customer.
bool alert_erased

# The customer left while changing the order to `wish` or, if that has no lines, while cancelling it.
bool has_wish
OrderLine[] wish

# The options of the whole order, such as eat in or take away.
Option[] order_options

# As it was confirmed. Later changes to the menu leave it alone.
Price total

# Nothing in it is for the customer, so it does not shape their usual.
bool for_others

# The staff placed these lines, so the robot had no yes to them.
bool by_staff
