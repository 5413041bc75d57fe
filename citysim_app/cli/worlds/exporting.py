"""The command that writes a world as CSV files."""

from argparse import Namespace

from citysim_app.cli.common.output import Report
from citysim_app.engine.city import City
from citysim_app.errors import odd_values_refused
from citysim_app.lab.export import export as export_csv


@odd_values_refused("export it")
def export(options: Namespace) -> Report:
    with City.open(options.world, read_only=True) as city:
        files, stride = export_csv(city, options.folder, force=options.force), city.journal_stride
    data = {"files": [str(path) for path in files], "journal_stride": stride}
    sampled = f" Some cover only one resident in {stride}." * (stride > 1)
    text = f"Wrote {len(files)} files to {options.folder}.{sampled} {files[-1].name} says what each covers."
    return Report(data, text)
