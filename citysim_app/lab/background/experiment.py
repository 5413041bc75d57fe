"""An experiment as the work of a `Background`."""

from typing import Any

from citysim_app.lab.background import job
from citysim_app.lab.experiment.progress import Progress
from citysim_app.lab.experiment.reporting.digest import Digest


class _Told(Progress):
    def say(self, message: str) -> None:
        job.remark(message)

    def _show(self) -> None:
        job.show(self.share, self.count, self.under_way)


def conduct(**arguments: Any) -> Digest:
    # Imported late: the window has no use for matplotlib.
    from citysim_app.lab.experiment import runner

    return runner.conduct(progress=_Told(), **arguments).digest
