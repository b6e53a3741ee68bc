"""Files, dumps and APIs into Neo4j, and the links from accounts to their pages."""

import lazy_loader

# The public names are in __init__.pyi; each is imported on first use, so commands start quickly.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
