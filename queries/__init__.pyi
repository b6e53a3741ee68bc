from .stats import counts as counts
from .users import find_user as find_user
