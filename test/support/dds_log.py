"""Fast DDS prints complaints of its own, as when it passes over a shared-memory port in use."""

import re


def without_dds_log(output):
    return re.sub(r"(?m)^.*RTPS_\w+.*-> Function.*\n", "", output)
