from .demonstration import demo as demo
from .pipeline import run as run
from .sample import write_sample as write_sample
from .steps import build as build
