"""The read-only queries that users see. Each file also runs in Neo4j Browser as it stands."""
