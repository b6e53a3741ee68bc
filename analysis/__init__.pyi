from .network.detection import communities as communities
from .network.friends import friendships as friendships
from .network.mixing import modularity as modularity
from .semantics.interests import Interests as Interests
from .taxonomy.build import build_twixonomy as build_twixonomy
from .taxonomy.cycles import break_cycles as break_cycles
from .taxonomy.feedback import feedback_edges as feedback_edges
