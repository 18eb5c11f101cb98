"""From scores, hits and constraints to the best legal spans and their probabilities."""
