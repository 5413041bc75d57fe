#!/usr/bin/env python3
"""Sets CitySim up in .venv if need be, then runs it.

    python3 run.py [ARGS]   citysim ARGS; with none, the window
    python3 run.py tune ..  installs torch and peft first, once
    python3 run.py test     lint, types, import rules and tests (further arguments go to pytest alone)
    python3 run.py benchmarks [NAME ...]
    python3 run.py setup    set up again, and retry llama-cpp-python

The window opens as soon as the other packages are in. llama-cpp-python is installed behind it, by another
process of this script, which citysim_app/llm/library_build.py follows.

Standard library only, in syntax that old Pythons can read, so that they get a message and no traceback.
"""

import os
import signal

if __name__ == "__main__" and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    # Before the other imports. Ctrl-C reaches the step in hand too, and the next run takes that step again.
    signal.signal(signal.SIGINT, lambda number, frame: os._exit(130))

import contextlib
import ctypes.util
import hashlib
import json
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import IO, Dict, Iterator, List, NoReturn, Optional, Sequence

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
WINDOWS = os.name == "nt"
BIN = VENV / ("Scripts" if WINDOWS else "bin")
PYTHON = str(BIN / ("python.exe" if WINDOWS else "python"))
STAMP = VENV / "citysim-setup.json"
LOG = VENV / "setup.log"
# While llama-cpp-python is being installed, it says by which process. After a failure, it says why.
BUILD_NOTE = VENV / "llama-build.json"
BEHIND = "--install-llama-behind-the-window"
SUPPORTED = ((3, 13), (3, 12), (3, 11))
MESA = "mesa>=3.3,<4"
LLAMA = "llama-cpp-python"
MAKERS_WHEELS = "https://abetlen.github.io/llama-cpp-python/whl/" + (
    "metal" if sys.platform == "darwin" else "cpu"
)
COMPILERS = ("c++", "g++", "clang++")
SECONDS_BETWEEN_SIGNS_OF_LIFE = 30
SECONDS_BETWEEN_LOOKS = 0.05
CHECKS = [["ruff", "check", "."], ["ruff", "format", "--check", "."], ["mypy"], ["lint-imports"]]

DISPLAY_PACKAGES = {
    "apt-get": "install -y xvfb xdotool libgl1 libglx-mesa0 libgl1-mesa-dri libglu1-mesa libegl1 fontconfig",
    "dnf": "install -y xorg-x11-server-Xvfb xdotool mesa-dri-drivers mesa-libGL mesa-libGLU fontconfig",
    "pacman": "-S --needed --noconfirm xorg-server-xvfb xdotool mesa glu fontconfig",
}


def say(message: str) -> None:
    # Standard output belongs to the command, which may be printing JSON.
    print(message, file=sys.stderr, flush=True)


def fail(message: str) -> NoReturn:
    say(message)
    sys.exit(2)


def check_python(version: Sequence[int]) -> None:
    if tuple(version[:2]) in SUPPORTED:
        return
    installed = [
        name for name in (f"python{major}.{minor}" for major, minor in SUPPORTED) if shutil.which(name)
    ]
    command = installed[0] if installed else "py -3.12" if WINDOWS else "python3.12"
    first = "Run" if installed else "Install Python 3.12 from python.org, then run"
    fail(
        f"CitySim needs Python 3.11, 3.12 or 3.13, and this is {version[0]}.{version[1]}.\n"
        f"{first}: {command} run.py"
    )


def quietly(command: List[str], environment: Optional[Dict[str, str]] = None) -> bool:
    """Run a step with its output in the log, and say now and then that it is still going."""
    began = time.monotonic()
    with LOG.open("ab") as log:
        process = subprocess.Popen(
            command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, cwd=str(ROOT), env=environment
        )
        while True:
            try:
                return process.wait(SECONDS_BETWEEN_SIGNS_OF_LIFE) == 0
            except subprocess.TimeoutExpired:
                say(f"  still working ({(time.monotonic() - began) / 60:.1f} min)")


def try_to_lock(file: IO[bytes]) -> bool:
    """The system lets go of it when the file is closed, however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        return False
    return True


def is_locked(step: str) -> bool:
    with (VENV / f"{step}.lock").open("ab") as file:
        return not try_to_lock(file)


@contextlib.contextmanager
def alone(step: str, what: str) -> Iterator[None]:
    """Two launches at once must not both take a step."""
    try:
        VENV.mkdir(exist_ok=True)
        file = (VENV / f"{step}.lock").open("ab")
    except OSError as error:
        fail(f"Cannot set up in {VENV}: {error.strerror}. Check that you can write to this folder.")
    with file:
        began = next_word = time.monotonic()
        while not try_to_lock(file):
            if time.monotonic() >= next_word:
                say(f"Waiting for another launch, which is {what} ({(next_word - began) / 60:.1f} min).")
                next_word += SECONDS_BETWEEN_SIGNS_OF_LIFE
            time.sleep(SECONDS_BETWEEN_LOOKS)
        yield


def pip(*arguments: str, environment: Optional[Dict[str, str]] = None) -> bool:
    if arguments[0] == "install":
        # The newest numba has no wheel for Intel Macs, and building it would need LLVM.
        # Python compiles the few modules that are used, far sooner than pip would compile them all.
        arguments = ("install", "--prefer-binary", "--no-compile", *arguments[1:])
    return quietly([PYTHON, "-m", "pip", "--disable-pip-version-check", *arguments], environment)


def fail_with_log(message: str) -> NoReturn:
    last_lines = LOG.read_text(encoding="utf-8", errors="replace").splitlines()[-8:]
    fail("\n".join([*last_lines, f"{message} The whole log is in {LOG}."]))


def make_venv() -> None:
    say(f"Setting up in {VENV} (once).")
    for old in VENV.iterdir():
        if old.is_dir() and not old.is_symlink():
            shutil.rmtree(old)
        elif old.suffix != ".lock":
            old.unlink()
    # What it says is held back, or Ctrl-C would show its traceback.
    command = [sys.executable, "-m", "venv", str(VENV)]
    made = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if made.returncode:
        say(made.stdout.decode(errors="replace"))
        fail(
            f"Cannot create {VENV}. Check that you can write to this folder.\n"
            "On Debian and Ubuntu, run: sudo apt-get install python3-venv"
        )


def llama_works(requirement: str) -> bool:
    wanted = requirement.partition("==")[2]
    return quietly([PYTHON, "-c", f"import llama_cpp; assert llama_cpp.__version__ == {wanted!r}"])


def fetch_llama(requirement: str, index: str) -> bool:
    only_theirs = ["--only-binary", ":all:", "--index-url", index, "--retries", "1", "--timeout", "15"]
    return put_llama(requirement, only_theirs)


def build_llama(requirement: str, cmake: str) -> bool:
    say("Building it from source, which needs a C++ compiler and takes 3 to 15 minutes, or more for a GPU.")
    environment = dict(os.environ, CMAKE_ARGS="-DLLAVA_BUILD=OFF " + cmake)
    if not WINDOWS:
        # GCC 12 miscompiles the AMX kernels. Switching them off at load costs the other fast ones too.
        for flags in ("CFLAGS", "CXXFLAGS"):
            environment[flags] = "-U__AMX_INT8__ " + environment.get(flags, "")
    environment.setdefault("CMAKE_BUILD_PARALLEL_LEVEL", str(os.cpu_count() or 1))
    # pip's cache would hand back an earlier build, whatever its options were.
    afresh = ["--no-cache-dir", "--no-binary", LLAMA] if "GGML_" in cmake else []
    # Only then does the log have the compiler's progress.
    return put_llama(requirement, ["--verbose", *afresh], environment)


def put_llama(requirement: str, options: List[str], environment: Optional[Dict[str, str]] = None) -> bool:
    """All builds have one version number, so pip must be forced. It keeps the old until it has the new."""
    return (
        pip("install", "--force-reinstall", "--no-deps", *options, requirement, environment=environment)
        # Its dependencies, which the makers' index does not carry.
        and pip("install", requirement)
        and llama_works(requirement)
    )


def install_llama(requirement: str) -> bool:
    """The usual build, unless one that works is there."""
    if llama_works(requirement):
        return True
    say("Looking for a prebuilt llama-cpp-python from its makers.")
    cmake = "" if chosen_options() else os.environ.get("CMAKE_ARGS", "")
    return fetch_llama(requirement, MAKERS_WHEELS) or build_llama(requirement, cmake)


def chosen_options() -> str:
    """conda sets CMAKE_ARGS too, but with none of llama.cpp's options."""
    cmake = os.environ.get("CMAKE_ARGS", "")
    return cmake if "GGML_" in cmake else ""


def chosen_route() -> str:
    """How the user wants llama-cpp-python made, as JSON; empty for the usual way."""
    route = {"index": os.environ.get("CITYSIM_LLAMA_WHEELS", ""), "cmake": chosen_options()}
    return json.dumps(route) if any(route.values()) else ""


def replace_llama(requirement: str, index: str, cmake: str) -> bool:
    say("Installing the llama-cpp-python that CITYSIM_LLAMA_WHEELS or CMAKE_ARGS asks for.")
    if not ((index and fetch_llama(requirement, index)) or (cmake and build_llama(requirement, cmake))):
        say(f"That failed (see {LOG}), so another build is used. To try again: python3 run.py setup")
        return False
    finds_gpu = quietly([PYTHON, "-c", "import llama_cpp; assert llama_cpp.llama_supports_gpu_offload()"])
    say("It finds a GPU." if finds_gpu else "It finds no GPU, so the model will run on the CPU.")
    return True


def install(packages: List[str]) -> None:
    say("Installing packages.")
    if not (pip("install", *packages) and pip("install", "--no-deps", "--editable", ".")):
        fail_with_log("The packages could not be installed. Check the network connection and run this again.")


def fingerprint(paths: Sequence[Path]) -> str:
    return hashlib.sha256(
        b"".join([os.fsencode(ROOT), *(path.read_bytes() for path in sorted(paths))])
    ).hexdigest()


def read_stamp() -> Dict[str, str]:
    try:
        return dict(json.loads(STAMP.read_text(encoding="utf-8"))) if Path(PYTHON).exists() else {}
    except (OSError, ValueError, TypeError):
        return {}


def write_whole(path: Path, content: object) -> None:
    part = path.with_suffix(f".{os.getpid()}")
    part.write_text(json.dumps(content), encoding="utf-8")
    part.replace(path)


def note(**steps: str) -> None:
    write_whole(STAMP, {**read_stamp(), **steps})


def requirements(extra: str = "") -> List[str]:
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    return list(project["optional-dependencies"][extra] if extra else project["dependencies"])


def wanted_llama() -> str:
    return next(line for line in requirements() if line.startswith(LLAMA))


def provide_packages(for_tests: bool, again: bool) -> None:
    """All but llama-cpp-python."""
    wanted = fingerprint([ROOT / "pyproject.toml"])
    steps = dict.fromkeys(["packages", "test_tools"] if for_tests else ["packages"], wanted)
    if not again and steps.items() <= read_stamp().items():
        return
    with alone("packages", "installing packages"):
        if not read_stamp():
            # An environment that someone made by hand, perhaps with a GPU build in it, is kept.
            if not (Path(PYTHON).exists() and pip("--version")):
                make_venv()
            note(venv="made")
        if again or not steps.items() <= read_stamp().items():
            others = [line for line in requirements() if not line.startswith(LLAMA)]
            install(others + (requirements("dev") if for_tests else []))
            note(**steps)


def llama_is_due(retry: bool) -> bool:
    """A failed build is not repeated at every launch."""
    done, llama = read_stamp(), wanted_llama()
    route = chosen_route() or done.get("route", "")
    is_missing = done.get("llama") != llama and (retry or done.get("llama_failed") != llama)
    return is_missing or bool(route and done.get("tried") != f"{llama} {route}")


def why_it_failed() -> str:
    if WINDOWS or os.environ.get("CXX") or any(map(shutil.which, COMPILERS)):
        return "llama.cpp could not be built. See .venv/setup.log, then run: python3 run.py setup"
    return "Building llama.cpp needs a C++ compiler. Install one, then run: python3 run.py setup"


def provide_llama(retry: bool, again: bool) -> None:
    with alone("llama", "building llama-cpp-python"):
        if not (again or llama_is_due(retry)):
            return
        write_whole(BUILD_NOTE, {"pid": os.getpid(), "log_from": LOG.stat().st_size if LOG.exists() else 0})
        done, llama = read_stamp(), wanted_llama()
        route = chosen_route() or done.get("route", "")
        build = f"{llama} {route}"
        if route and (
            done.get("tried") != build or (again and not (done.get("built") and llama_works(llama)))
        ):
            built = llama if replace_llama(llama, **json.loads(route)) else ""
            note(route=route, tried=build, built=built, llama=built, llama_failed="")
        if (not again and read_stamp().get("llama") == llama) or install_llama(llama):
            note(llama=llama)
            BUILD_NOTE.unlink()
        else:
            note(llama="", llama_failed=llama)
            write_whole(BUILD_NOTE, {"failure": why_it_failed()})
            say(f"{why_it_failed()}\nUntil then, residents act on habit.")


def start_llama_behind() -> None:
    """It outlives the window, or a player who quits early would have to wait all over again."""
    with contextlib.suppress(FileNotFoundError):
        BUILD_NOTE.unlink()
    command, nowhere = [sys.executable, str(ROOT / "run.py"), BEHIND], subprocess.DEVNULL
    # Out of reach of the terminal's Ctrl-C. Linux would give a new session an equal share of the CPU.
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.IDLE_PRIORITY_CLASS
        builder = subprocess.Popen(
            command, stdin=nowhere, stdout=nowhere, stderr=nowhere, creationflags=flags
        )
    else:
        builder = subprocess.Popen(command, stdin=nowhere, stdout=nowhere, stderr=nowhere, process_group=0)
    while builder.poll() is None and not BUILD_NOTE.exists():
        time.sleep(SECONDS_BETWEEN_LOOKS)
    say("llama-cpp-python is being installed behind the window, which shows how far it has come.")


def install_llama_behind() -> None:
    if sys.platform != "win32":
        os.nice(19)
        signal.signal(signal.SIGHUP, signal.SIG_IGN)
        # Stopping this process stops pip and the compilers too.
        signal.signal(signal.SIGTERM, lambda number, frame: os.killpg(os.getpid(), signal.SIGKILL))
    provide_llama(retry=False, again=False)


def compile_the_simulation() -> None:
    rules = fingerprint([ROOT / "pyproject.toml", *(ROOT / "citysim_app" / "world").rglob("*.py")])
    if read_stamp().get("compiled") != rules:
        say("Compiling the simulation.")
        if not quietly([PYTHON, "-m", "citysim_app.ui.playing.compiling"]):
            fail_with_log("The simulation did not start.")
        note(compiled=rules)


def opens_the_window(arguments: List[str]) -> bool:
    first = arguments[0] if arguments else "play"
    return (first == "play" or first.startswith("-")) and not {"-h", "--help"} & set(arguments)


def set_up(arguments: List[str]) -> bool:
    """Does only what has not been done for this checkout. Returns whether llama-cpp-python works."""
    for_tests, again = arguments[:1] in (["test"], ["benchmarks"]), arguments[:1] == ["setup"]
    provide_packages(for_tests, again)
    # While another launch builds it, whatever starts a model waits there.
    is_due = again or (llama_is_due(retry=for_tests) and (for_tests or not is_locked("llama")))
    if not opens_the_window(arguments):
        if is_due:
            provide_llama(for_tests, again)
        # The window does this too by itself, behind its first frames.
        compile_the_simulation()
    elif is_due:
        start_llama_behind()
    return read_stamp().get("llama") == wanted_llama()


def provide_tuning() -> None:
    """The window installs them too, so the way to do it lives in the package."""
    if subprocess.call(
        [PYTHON, "-m", "citysim_app.correction.tuning.extra"], cwd=str(ROOT), stdout=sys.stderr
    ):
        sys.exit(2)


def provide_ray() -> None:
    if pip("show", "ray"):
        return
    say("Installing Ray.")
    if not pip("install", *requirements("ray")):
        fail_with_log("Ray could not be installed. Leave out --ray to use local processes.")


def provide_display() -> None:
    """The window's tests run on a virtual screen, with Mesa's software OpenGL."""
    has_programs = shutil.which("Xvfb") and shutil.which("xdotool")
    has_libraries = all(ctypes.util.find_library(name) for name in ("GL", "GLU", "GLX_mesa", "fontconfig"))
    if not sys.platform.startswith("linux") or (has_programs and has_libraries):
        return
    manager = next((name for name in DISPLAY_PACKAGES if shutil.which(name)), None)
    if manager is None:
        fail("The tests need Xvfb, xdotool and Mesa (with GLU). Install them with your package manager.")
    commands = ["apt-get update"] * (manager == "apt-get") + [f"{manager} {DISPLAY_PACKAGES[manager]}"]
    if os.geteuid() != 0:
        fail(
            "The tests need Xvfb, xdotool and Mesa. Run: " + " && ".join(f"sudo {line}" for line in commands)
        )
    say("Installing Xvfb, xdotool and Mesa.")
    if not all(
        quietly(line.split(), dict(os.environ, DEBIAN_FRONTEND="noninteractive")) for line in commands
    ):
        fail_with_log("They could not be installed.")


def test(pytest_arguments: List[str]) -> int:
    """The other checks run beside pytest, and what they say is kept until it has ended."""
    # A file's tests stay in one process, since they share worlds that are slow to make.
    on_two_cores = ["--numprocesses", "2", "--dist", "loadfile", "--no-loadscope-reorder"]
    # With both cores busy, the idle threads of numpy's library would only spin.
    environment = dict(os.environ, OPENBLAS_NUM_THREADS="1")
    failed = []
    with contextlib.ExitStack() as stack:
        beside = []
        for name, *arguments in [] if pytest_arguments else CHECKS:
            output = stack.enter_context(tempfile.TemporaryFile("w+", errors="replace"))
            check = subprocess.Popen(
                [str(BIN / name), *arguments], cwd=str(ROOT), stdout=output, stderr=output
            )
            beside.append((" ".join([name, *arguments]), stack.enter_context(check), output))
        arguments = pytest_arguments or on_two_cores
        say("== " + " ".join(["pytest", *arguments]))
        if subprocess.call([str(BIN / "pytest"), *arguments], cwd=str(ROOT), env=environment):
            failed.append("pytest")
        for title, check, output in beside:
            say("== " + title)
            if check.wait():
                failed.append(title)
            output.seek(0)
            print(output.read(), end="", flush=True)
    if failed:
        say("Failed: " + ", ".join(failed))
    return int(bool(failed))


def main(arguments: List[str]) -> int:
    check_python(sys.version_info[:2])
    command = arguments[0] if arguments else ""
    if command == BEHIND:
        install_llama_behind()
        return 0
    has_llama = set_up(arguments)
    if command == "setup":
        return int(not has_llama)
    if command == "test":
        if not has_llama:
            fail("The tests include a real model, and need llama-cpp-python.")
        provide_display()
        provide_tuning()
        return test(arguments[1:])
    if command == "benchmarks":
        provide_display()
        provide_tuning()
        provide_ray()
        if not pip("install", MESA):
            fail_with_log("Mesa, which CitySim is compared with, could not be installed.")
        return subprocess.call([PYTHON, "-m", "benchmarks", *arguments[1:]], cwd=str(ROOT))
    if command == "tune" and len(arguments) > 1 and not {"-h", "--help"} & set(arguments):
        provide_tuning()
    if command == "experiment" and any(word.partition("=")[0] == "--ray" for word in arguments):
        provide_ray()
    citysim = [PYTHON, "-m", "citysim_app", *arguments]
    if not WINDOWS:
        # CitySim lets the signal through once it can end without a traceback.
        signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        os.execv(PYTHON, citysim)
    # Ctrl-C reaches CitySim too, which saves before it ends.
    signal.signal(signal.SIGINT, lambda number, frame: None)
    return subprocess.call(citysim)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
