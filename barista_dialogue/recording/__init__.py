"""Bags: what a run writes down, and how it is read back without ROS."""
