"""The first release, to be measured beside today's code. It runs on the same installed packages."""

import io
import subprocess
import tarfile
from pathlib import Path

COMMIT = "dd248a5"
TODAY = Path(__file__).resolve().parents[2]


def unpacked(folder: Path) -> Path:
    """Its tree. With that as the working folder, `python -m citysim_app` runs it."""
    tree = folder / "release"
    if not tree.exists():
        packed = subprocess.run(["git", "archive", COMMIT], cwd=TODAY, capture_output=True, check=True)
        with tarfile.open(fileobj=io.BytesIO(packed.stdout)) as archive:
            archive.extractall(tree, filter="data")
    return tree
