"""Terminal input and output: the driver of the local app, and what remote terminals share with it."""
