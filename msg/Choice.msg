# Something that the customer can answer by touch.

# What a tap on it means, as in Tap.
string kind
string value

# The words on the button.
string label
