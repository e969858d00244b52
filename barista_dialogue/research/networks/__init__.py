"""The published networks, one to a file, and the parts that they share."""
