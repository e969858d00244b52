"""The conversation core: tracker, written policy and a driver without ROS."""
