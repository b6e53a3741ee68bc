"""Takes readers' tables into Neo4j, through a running server or its offline importer."""
