"""The errors that twixonomy raises. Each message names the cause, the place and the way out."""


class TwixonomyError(Exception):
    """The base of them all. The command prints these without a traceback."""


class InputError(TwixonomyError, ValueError):
    """A file, table or argument cannot be used as it is."""


class NotFoundError(TwixonomyError, LookupError):
    """The study has no such user, page, category, community or attribute."""


class UndefinedError(TwixonomyError, ValueError):
    """The value asked for does not exist for this data, such as the similarity of empty vectors."""


class StateError(TwixonomyError):
    """The database is half loaded, out of date, or not ours."""


class ServerError(TwixonomyError):
    """Neo4j could not be fetched, started or reached, or it refused a statement."""


class ServiceError(TwixonomyError):
    """An outside HTTP service failed, refused, or ran out of quota."""
