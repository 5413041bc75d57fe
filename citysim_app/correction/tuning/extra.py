"""Installs the `tune` extra into the running Python. run.py runs this module, and the window calls it."""

import contextlib
import importlib.metadata
import platform
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable

from citysim_app.errors import CitySimError

TORCH = "torch==2.13.0"
REQUIREMENTS = {"torch": TORCH, "peft": "peft>=0.18,<1", "transformers": "transformers>=5,<6"}
MAKERS_CPU_WHEELS = "https://download.pytorch.org/whl/cpu"
POLL_SECONDS = 0.1
LINES_SHOWN = 3

MISSING = (
    "Tuning needs torch, peft and transformers, which are not installed. "
    "`python3 run.py tune ...` installs them, as does `python -m citysim_app.correction.tuning.extra`."
)


def missing() -> list[str]:
    """A torch that is there already, such as a build for the user's GPU, is kept."""
    absent = []
    for name, requirement in REQUIREMENTS.items():
        try:
            importlib.metadata.version(name)
        except importlib.metadata.PackageNotFoundError:
            absent.append(requirement)
    return absent


def install(while_waiting: Callable[[], None] = lambda: None) -> None:
    """Blocks. If `while_waiting` raises, pip is stopped."""
    wanted = missing()
    if TORCH in wanted and (sys.platform, platform.machine()) == ("darwin", "x86_64"):
        raise CitySimError("torch is no longer made for Intel Macs. Tune on another computer.")
    # On Linux alone, the usual build of torch brings several gigabytes of CUDA.
    if TORCH in wanted and sys.platform == "linux" and not shutil.which("nvidia-smi"):
        cpu_build = ["--no-deps", f"{TORCH}+cpu"]
        try:
            _pip(cpu_build, while_waiting)
        except CitySimError:
            _pip([*cpu_build, "--index-url", MAKERS_CPU_WHEELS], while_waiting)
    if wanted:
        _pip(wanted, while_waiting)
        importlib.invalidate_caches()


def _pip(arguments: list[str], while_waiting: Callable[[], None]) -> None:
    # An older wheel is better than the newest source, which may need a compiler.
    install = ["install", "--prefer-binary", *arguments]
    command = [sys.executable, "-m", "pip", "--disable-pip-version-check", *install]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        try:
            while process.returncode is None:
                while_waiting()
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(POLL_SECONDS)
        finally:
            process.kill()
            process.wait()
        if process.returncode:
            log.seek(0)
            said = " ".join(log.read().decode(errors="replace").splitlines()[-LINES_SHOWN:])
            raise CitySimError(
                f"torch and peft could not be installed. Check the network and the disk, and try again. "
                f"pip said: {said}"
            )


def main() -> int:
    try:
        if missing():
            print("Installing torch, peft and transformers for tuning (once, about 1 GB).", file=sys.stderr)
            install()
    except CitySimError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
