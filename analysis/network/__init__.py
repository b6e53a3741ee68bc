"""The friendship network: its communities, and how its groups mix."""
