"""Reading stat blocks, as books print them and as other tools save them. Each format gives `Block`s."""
