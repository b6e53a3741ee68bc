"""The category hierarchy: breaking its cycles, and the Twixonomy that users make of it."""
