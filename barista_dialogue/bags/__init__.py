"""Recording a run, reading it back, and what is done with it: replay, labels and redaction."""
