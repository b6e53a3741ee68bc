from . import figures as figures
from .exports.formats import export_graph as export_graph
from .exports.objects import to_networkx as to_networkx
from .exports.objects import to_py2neo as to_py2neo
from .layers import draw_layers as draw_layers
from .page import Report as Report
from .page import write_report as write_report
from .spreadsheet import write_csv as write_csv
