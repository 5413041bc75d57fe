"""Opens a world in the window, and closes everything again however the game ends."""

import contextlib
import gc
import signal
import sys
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from citysim_app import outputs
from citysim_app.engine import library, readers
from citysim_app.engine.city import City
from citysim_app.engine.settings import Settings, load_settings
from citysim_app.engine.thinking import Thinking
from citysim_app.engine.thinking.models import SETTLED
from citysim_app.errors import CitySimError
from citysim_app.llm import ModelState, library_build, resolve_model
from citysim_app.ui.playing import compiling
from citysim_app.ui.playing.play import Play
from citysim_app.ui.playing.world_keeping import constants_for_new, open_to_show
from citysim_app.ui.playing.world_thread import Job
from citysim_app.ui.sound import speaker

if TYPE_CHECKING:
    from citysim_app.ui.app.window import Window

SECONDS_TO_SETTLE = 8
SECONDS_BETWEEN_LOOKS = 1
WELCOME = "Click anyone to read their mind, or tell them any news. Drag to look around."
AWAKE = "Minds are awake. Click anyone to read theirs."
STILL_BUILDING = (
    "llama.cpp is still being built, at low priority, so that it is ready next time. That ends by itself. "
    "To stop it now, end process {}."
)


def _last_played(settings: Settings) -> tuple[City | None, str]:
    """Or the trouble with it, if there was one."""
    if settings.last_world and Path(settings.last_world).exists():
        try:
            return open_to_show(Path(settings.last_world)), ""
        except CitySimError as error:
            return None, f"{error} This is a new town."
    return None, ""


def _comes_of_ctrl_c(error: BaseException | None) -> bool:
    """An interrupted import or call into C may raise something else. ctypes keeps only the name."""
    while error and "KeyboardInterrupt" not in repr(error):
        error = error.__cause__ or error.__context__
    return error is not None


def open_window(play: Play) -> "Window":
    no_window = "Everything but the window still works: see `citysim --help`."
    try:
        import pyglet

        # A check after every OpenGL call costs a third of the frame.
        pyglet.options.debug_gl = False
        speaker.open_device()
        from citysim_app.ui.app.window import Window
        from citysim_app.ui.dialogs.worlds.recovery_dialog import Recovery

        window = Window(play)
        if play.city.recovered:
            window.game.open_dialog(Recovery)
        return window
    except CitySimError:
        raise
    except Exception as error:
        if _comes_of_ctrl_c(error):
            raise KeyboardInterrupt from error
        # pyglet and arcade raise a dozen unrelated types here, some while being imported.
        if "Display" in type(error).__name__:
            raise CitySimError(
                f"There is no screen to open a window on. Run it on a desktop. {no_window}"
            ) from error
        raise CitySimError(
            f"The window needs OpenGL 3.3, and it did not start ({error or type(error).__name__}). "
            f"Update your graphics driver; on Linux, install Mesa (libgl1-mesa-dri). {no_window}"
        ) from error


def _save_picture(window: "Window", path: Path, force: bool) -> None:
    import arcade

    window.on_draw()
    outputs.write({path: partial(arcade.get_image().convert("RGB").save, format="PNG")}, force=force)


def launch(
    world: Path | None,
    model: str | None,
    screenshot: Path | None,
    after: float,
    force: bool = False,
    voice: str | None = None,
) -> tuple[Path, int]:
    """Returns the world that was open at the end, and its tick."""
    if screenshot and (screenshot.is_dir() or not screenshot.parent.is_dir()):
        raise CitySimError(f"Cannot write {screenshot}. Name a file in a folder that exists.")
    if screenshot:
        outputs.check([screenshot], force=force)
        # Such as the scenario's script or the model, which --force is not meant for.
        if screenshot.exists() and screenshot.suffix.lower() in (".py", ".gguf"):
            raise CitySimError(f"Cannot write {screenshot}: it is not a picture. Name a .png file.")
    settings = load_settings()
    # A bad name is refused before a new town is made.
    model, voice = readers.chosen(settings, model, voice)
    readers.voice_beside(resolve_model(model), voice)
    with contextlib.ExitStack() as closing:
        has_played = settings.last_world is not None
        # On a terminal only, where someone is waiting.
        if (must_compile := compiling.is_needed()) and sys.stderr.isatty():
            print("Opening the town. The first time takes a little longer.", file=sys.stderr)
        stored, trouble = (City.open(world), "") if world else _last_played(settings)
        city = stored or City.create(library.unused_path(), constants=constants_for_new())
        play: Play | None = None
        closing.callback(lambda: (play.city if play else city).__exit__())
        thinking = Thinking(model, settings, voice=voice, beside_a_window=True)
        closing.callback(lambda: (play.thinking if play else thinking).close())
        with contextlib.suppress(CitySimError):  # The window tells of it, once there is work to do.
            thinking.warm_up(city)
        play = Play(city, thinking, settings)
        closing.callback(lambda: play.close())
        if must_compile:
            play.compiling = closing.enter_context(contextlib.closing(compiling.Compiling()))
        play.remember(last_world=str(city.path.resolve()))
        window = open_window(play)
        closing.callback(lambda: window.game.close())
        goes_straight_in = bool(world or screenshot)
        play.greet(trouble or WELCOME * goes_straight_in, window.game.bindings)
        if has_played and not (goes_straight_in or city.recovered):
            window.game.run("start")
        _watch_the_model(play)
        with_tour = not (goes_straight_in or settings.tour_seen)
        _run(window, screenshot, after, force, partial(_begin, window, None if stored else city, with_tour))
        if builder := library_build.builder():
            print(STILL_BUILDING.format(builder), file=sys.stderr)
        return play.city.path, play.city.tick


def _begin(window: "Window", new_town: City | None, with_tour: bool) -> None:
    """A town that the player has already changed is not hurried on."""
    from citysim_app.ui.app.opening import open_on_a_scene

    play, lead = window.play, None
    if play.city is new_town and not (play.undoable or play.conversing):
        play.select()
        with play.telling_errors():
            lead = open_on_a_scene(window.game)
    if with_tour:
        window.game.tour.begin(lead)


def _watch_the_model(play: Play) -> None:
    """Tells of what the status bar alone would let pass."""
    import arcade

    told, was_building = "", False

    def look(seconds: float) -> None:
        nonlocal told, was_building
        status = play.thinking.status
        if status.gpu_trouble and not told:
            play.tell(f"{status.message}.", is_problem=True)
        told = status.gpu_trouble
        if was_building and status.state in SETTLED:
            is_ready = status.state is ModelState.READY
            play.tell(AWAKE if is_ready else status.cause or status.message, is_problem=not is_ready)
        was_building = status.state is ModelState.BUILDING or (was_building and status.state not in SETTLED)

    arcade.schedule(look, SECONDS_BETWEEN_LOOKS)


def _run(
    window: "Window", screenshot: Path | None, after: float, force: bool = False, begin: Job = lambda: None
) -> None:
    import arcade

    from citysim_app.ui.app.ending import save_however_it_ends

    def close_the_world() -> None:
        window.play.close()
        window.play.city.__exit__()

    def finish(seconds: float) -> None:
        assert screenshot is not None
        _save_picture(window, screenshot, force)
        arcade.exit()

    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        arcade.exit()

    def begin_once_compiled(seconds: float = 0) -> None:
        play = window.play
        if play.compiling and (play.busy or not play.compiling.is_done):
            arcade.schedule_once(begin_once_compiled, SECONDS_BETWEEN_LOOKS / 4)
            return
        play.compiling = None
        begin()
        window.frame_rate.touch()
        # numba loads most of itself with the first ticks.
        arcade.schedule_once(lambda seconds: gc.freeze(), SECONDS_TO_SETTLE)
        if screenshot:
            arcade.schedule_once(finish, after)

    save_however_it_ends(window, close_the_world)
    signal.signal(signal.SIGINT, interrupt)
    # The loop forgets an exit that was asked for before it began.
    arcade.schedule_once(lambda seconds: interrupt() if interrupted else None, 0)
    begin_once_compiled()
    # What has been imported stays for good; without this, each full collection costs several frames.
    gc.freeze()
    arcade.run()
    if interrupted:
        raise KeyboardInterrupt
