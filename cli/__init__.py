"""The `twixonomy` command: arguments, progress and printing."""
