"""The plugin host, graph files, and the tagger that runs and trains a graph."""
