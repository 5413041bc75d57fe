"""Loads llama.cpp, and a model with a context to run it in."""

import ctypes
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import psutil

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.library_build import not_installed
from citysim_app.llm.outage import OutageError, Retry

ALL_LAYERS = -1
_GPU_BACKEND = re.compile(r"ggml-(cuda|hip|metal|musa|sycl|vulkan)")


class LoadedModel(NamedTuple):
    api: Any
    model: Any
    context: Any


def layers_to_offload(wanted: int | None) -> int:
    if wanted == 0 or not import_llama_cpp().llama_supports_gpu_offload():
        return 0
    return ALL_LAYERS if wanted is None else wanted


def is_built_for_gpu() -> bool:
    """Whether or not it finds one."""
    libraries = Path(import_llama_cpp().__file__).with_name("lib").glob("*")
    return any(_GPU_BACKEND.search(path.name) for path in libraries)


def model_defaults(api: Any) -> Any:
    """Without the AMX kernels: built by GCC 12, they crash on a batch (llama.cpp pull request 26954).

    They can only be switched off with all other repacked layouts, so run.py leaves them out of its build.
    """
    settings = api.llama_model_default_params()
    settings.use_extra_bufts = b"AMX_INT8 = 1" not in api.llama_print_system_info()
    return settings


def load(
    path: Path, name: str, threads: int, gpu_layers: int, configure: Callable[[Any, Any, Any], None]
) -> LoadedModel:
    """`configure` gets the library, the model and the context's settings."""
    api = import_llama_cpp()
    _check_readable(path, name)
    api.llama_backend_init()
    model_settings = model_defaults(api)
    model_settings.n_gpu_layers = gpu_layers
    if model_settings.use_extra_bufts and not gpu_layers and _fits_easily(path):
        # Weights are repacked for the CPU. A mapped file would stay in memory beside that copy.
        model_settings.load_mode = api.LLAMA_LOAD_MODE_NONE
    model = api.llama_model_load_from_file(str(path).encode(errors="surrogateescape"), model_settings)
    if not model:
        raise unusable(name)
    if kind := unfit_kind(api, model):
        raise OutageError(f"{name} is {kind}: choose another", Retry.ON_REQUEST)

    settings = api.llama_context_default_params()
    settings.n_threads = settings.n_threads_batch = threads
    # Even with no layers there, llama.cpp would send large batches to the GPU.
    settings.op_offload = gpu_layers != 0
    configure(api, model, settings)
    context = api.llama_init_from_model(model, settings)
    if not context:
        raise OutageError(f"Not enough memory for {name}")
    return LoadedModel(api, model, context)


def _fits_easily(path: Path) -> bool:
    """One that all but fills the memory must be mapped, so that the system can drop parts of it."""
    return path.stat().st_size < psutil.virtual_memory().total // 2


def unfit_kind(api: Any, model: Any) -> str | None:
    """Options branch off in the middle of a cached text, which takes a cache with a cell for each token."""
    if api.llama_model_is_recurrent(model) or api.llama_model_is_hybrid(model):
        return "a recurrent model, which cannot score options"
    if api.llama_model_is_diffusion(model) or api.llama_model_has_encoder(model):
        return "not a model that continues a text"
    return None


def apply_adapter(loaded: LoadedModel, path: Path, name: str) -> None:
    """Before anything is read: the KV cache would keep what the bare model made of it."""
    api = loaded.api
    _check_readable(path, f"the adapter of {name}")
    adapter = api.llama_adapter_lora_init(loaded.model, str(path).encode(errors="surrogateescape"))
    if not adapter or api.llama_set_adapters_lora(
        loaded.context, (api.llama_adapter_lora_p_ctypes * 1)(adapter), 1, (ctypes.c_float * 1)(1.0)
    ):
        raise OutageError(f"The adapter does not fit {name}: take it off", Retry.ON_REQUEST)


def tokenize(
    api: Any, vocabulary: Any, text: str, *, add_special: bool, is_markup: bool = False
) -> list[int]:
    """Text that spells a special token stays plain text, unless it `is_markup`."""
    data = text.encode(errors="replace")
    tokens = (api.llama_token * (len(data) + 8))()
    count = api.llama_tokenize(vocabulary, data, len(data), tokens, len(tokens), add_special, is_markup)
    if count < 0:
        raise ModelError("The model cannot split this text into tokens.")
    return tokens[:count]


def unusable(name: str) -> OutageError:
    return OutageError(f"{name} is damaged or unsupported: repair it or choose another", Retry.ON_REQUEST)


def import_llama_cpp() -> Any:
    try:
        import llama_cpp
    except (ImportError, OSError, RuntimeError) as error:
        if isinstance(error, ModuleNotFoundError) and error.name == "llama_cpp":
            raise not_installed() from error
        raise OutageError("llama-cpp-python does not load: reinstall it") from error
    return llama_cpp


def _check_readable(path: Path, name: str) -> None:
    try:
        path.open("rb").close()
    except OSError as error:
        raise OutageError(f"Cannot read {name}: {error.strerror}") from error
