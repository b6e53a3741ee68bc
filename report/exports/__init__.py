"""The study's graphs as files and as other libraries' objects."""
