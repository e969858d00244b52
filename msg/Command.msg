# The staff's word to the dialogue. Service and Reply show what came of it.

string PAUSE="pause"
string RESUME="resume"
string END_VISIT="end_visit"
# Somebody is on their way to the customer who called.
string ANSWER="answer"
# Until HAND_BACK or PLACE the robot listens, but says only what it is told to.
string TAKE_OVER="take_over"
string HAND_BACK="hand_back"
# These three need TAKE_OVER first. The `value` of SAY is the words, that of EDIT is as in Tap, and
# that of PLACE is any allergy to add to the order's alert.
string SAY="say"
string EDIT="edit"
string PLACE="place"

std_msgs/Header header

string kind

# For all but PAUSE and RESUME: the visit's UUID, so that a late command never reaches the next one.
string visit

# For EDIT and PLACE: that of the Reply whose order the staff saw. After a later one it is dropped.
uint32 turn

string value
