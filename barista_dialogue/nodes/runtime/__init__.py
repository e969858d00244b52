"""What every node runs on: the graph, parameters, messages and processes."""
