"""A two-node Ray cluster that cannot reach any network.

Ray asks cloud metadata addresses and a statistics host even with statistics off. So it is only ever started
or joined in a network namespace that has nothing but loopback. This module does not import it.
"""

import fcntl
import os
import secrets
import shutil
import socket
import struct
import subprocess
import sys
from pathlib import Path

HEAD, SECOND = "127.0.0.2", "127.0.0.3"
ADDRESS = f"{HEAD}:6379"
_SET_FLAGS, _UP_AND_LOOPBACK = 0x8914, 0x1 | 0x8


def sealed(*command: object) -> list[str]:
    """That command in a new network namespace. With its own process ids too, nothing outlives it."""
    as_root = [] if os.geteuid() == 0 else ["--map-root-user"]
    return ["unshare", *as_root, "--net", "--pid", "--kill-child", "--mount-proc", *map(str, command)]


def why_not() -> str | None:
    if sys.platform != "linux" or not shutil.which("unshare"):
        return "a network namespace needs Linux and `unshare`"
    trial = subprocess.run(
        sealed(sys.executable, "-c", f"import {__name__} as it; it.enter()"),
        capture_output=True,
        text=True,
        check=False,
        cwd=Path(__file__).parents[2],
    )
    cause = trial.stderr.strip().rpartition("\n")[2]
    return f"no network namespace with only loopback can be made ({cause})" if trial.returncode else None


def check_sealed() -> None:
    if (interfaces := [name for _, name in socket.if_nameindex()]) != ["lo"]:
        raise RuntimeError(f"Ray must not run where there is {', '.join(interfaces)}")


def enter() -> None:
    """The first thing to call inside the namespace."""
    check_sealed()
    with socket.socket() as handle:
        fcntl.ioctl(handle, _SET_FLAGS, struct.pack("16sH22x", b"lo", _UP_AND_LOOPBACK))
    # The cluster gets a token of its own, and the user's is left alone.
    os.environ.update(
        RAY_USAGE_STATS_ENABLED="0", RAY_AUTH_MODE="token", RAY_AUTH_TOKEN=secrets.token_hex(32)
    )


def start_node(address: str, folder: Path) -> None:
    """With one core. `folder` needs a short path, for Ray's sockets."""
    check_sealed()
    role = (
        ["--head", "--include-dashboard=false", f"--temp-dir={folder}"]
        if address == HEAD
        else [f"--address={ADDRESS}"]
    )
    options = [
        f"--node-ip-address={address}",
        "--num-cpus=1",
        "--num-gpus=0",
        "--object-store-memory=100000000",
    ]
    command = [sys.executable, "-m", "ray.scripts.scripts", "start", "--disable-usage-stats", *role, *options]
    with (folder / f"{address}.log").open("wb") as log:
        subprocess.run(command, stdout=log, stderr=log, check=True)
