# Some number of one item, made one way.

string DRINK="drink"
string SNACK="snack"

# The item's name in the menu.
string item

# DRINK or SNACK.
string kind

uint32 quantity

# Defaults are included. Unset groups are left out.
Option[] options

# A special request in the customer's own words, or empty.
string note

# The till's code for the item, or empty.
string sku
