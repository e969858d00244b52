"""Hearing, as a stream in real time through the live graph. docs/results.md has the methods.

python benchmarks/hearing MEASURE --data DATA --menu picovoice.yaml

DATA holds the folders picovoice-coffee and bystanders. Only what training left aside is played.
"""

import argparse
import os
from pathlib import Path

import cues
import interruptions
import latency
import streams
from sounds import Sounds

MEASURES = {
    "orders": streams.orders,
    "recordings": streams.recordings,
    "pauses": streams.pauses,
    "nobody": streams.nobody,
    "bystanders": streams.bystanders,
    "hour": streams.hour,
    "latency": latency.measure,
    "interruptions": interruptions.measure,
    "cues": cues.measure,
}

parser = argparse.ArgumentParser(
    description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
)
parser.add_argument("measure", choices=MEASURES)
parser.add_argument("--data", type=Path, required=True)
parser.add_argument("--menu", required=True, help="the menu of Picovoice's slots")
parser.add_argument("--room", default="clean", help="clean, or such as babble:6 or kitchen:12")
parser.add_argument("--trials", type=int, default=100, help="at most")
parser.add_argument("--seed", type=int, default=0, help="of the noise")
parser.add_argument("--hurry", action="store_true", help="for hour and bystanders: skip waits")
parser.add_argument("--release", help="for latency: another release's `barista`, on our messages")
parser.add_argument("--smart-turn", help="for latency and cues: Smart Turn v3's .onnx file")
options = parser.parse_args()
os.environ["ROS_AUTOMATIC_DISCOVERY_RANGE"] = "LOCALHOST"
MEASURES[options.measure](Sounds(options.data, options.menu, options.seed), options)
