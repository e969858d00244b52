# The face ids that belong to customers. Sent only while recognition errors are simulated.

std_msgs/Header header

# Sorted, so that a seed repeats a run.
string[] faces
