"""The café's own terms: menu, order, customer, acts and events. No I/O."""
