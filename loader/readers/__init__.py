"""Turns files and Python objects into Arrow batches. Nothing here knows of Neo4j."""
