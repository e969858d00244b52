# One dialogue act of a reply: a thing that the robot says, apart from its wording.

# Its entry in the phrasebook, such as read_back or sold_out. Ignore one that you do not know.
string move

# The order that it speaks of, and the items or option values that it lists.
OrderLine[] order
string[] choices

# Its further phrasebook slots, such as number or item, and their values in the same sequence.
string[] slots
string[] values
