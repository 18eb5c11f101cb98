"""The rule language: patterns over tokens and characters, read from YAML and run as automata."""
