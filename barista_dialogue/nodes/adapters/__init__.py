"""Input from devices and from other ROS packages."""
