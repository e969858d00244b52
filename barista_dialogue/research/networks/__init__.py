"""One file for each network, and the parts that they share."""
