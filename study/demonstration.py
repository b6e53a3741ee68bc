"""The demo: the whole study on a synthetic sample, in a database of its own."""

from pathlib import Path

from twixonomy.loader.loading import held_sources, load_inputs
from twixonomy.loader.scratch import scratch_folder
from twixonomy.loader.sources import as_inputs
from twixonomy.report.folder import check_folder
from twixonomy.report.page import Report, write_report
from twixonomy.store import connect
from twixonomy.store.server import DEMO_STUDY
from twixonomy.study.pipeline import differences
from twixonomy.study.sample import ROOT, write_sample
from twixonomy.study.steps import build


def demo(out: str | Path = "twixonomy-demo") -> Report:
    """Study the sample in the managed database `demo`, whatever `NEO4J_URI` says."""
    check_folder(Path(out))
    with connect(DEMO_STUDY) as db, db.lock(), scratch_folder() as folder:
        inputs = as_inputs(**write_sample(folder / "sample"))
        held = held_sources(db)
        # Another release may have loaded another sample.
        load_inputs(db, inputs, replace=bool(held and differences(held, inputs)))
        build(db, "given", root=ROOT)
        return write_report(db, out, "group", synthetic=True)
