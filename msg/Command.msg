# The staff's word to the dialogue. A repeat changes nothing, and Service shows what came of it.

string PAUSE="pause"
string RESUME="resume"
string END_VISIT="end_visit"

std_msgs/Header header

string kind

# For END_VISIT: the visit's UUID, so that a late command never ends the next one.
string visit
