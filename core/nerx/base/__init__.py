"""What every layer stands on: errors, files, YAML, tables and compiled kernels."""
