"""The formats of file that hold stat blocks. Each one is cut into the labels and paragraphs of a `Block`."""
