"""One hop of the bare rclpy relay: `python relay.py FROM TO`."""

import sys

import rclpy
from rclpy.signals import SignalHandlerOptions
from std_msgs.msg import String

if __name__ == "__main__":
    source, target = sys.argv[1:]
    # A signal ends it at once, with no leave-taking for DDS to hang in.
    rclpy.init(args=[], signal_handler_options=SignalHandlerOptions.NO)
    node = rclpy.create_node(source, namespace="relay")
    node.create_subscription(
        String, source, node.create_publisher(String, target, 100).publish, 100
    )
    print("ready", flush=True)
    rclpy.spin(node)
