"""The process that trains. It may be killed at any moment, and ends when its parent does."""

import os

from citysim_app.correction.tuning import extra, recipe
from citysim_app.llm import lora
from citysim_app.llm.outage import OutageError
from citysim_app.llm.parent_link import ParentLink, run_worker


def serve(link: ParentLink) -> None:
    order = recipe.Order.model_validate(link.receive())
    # The model comes from its GGUF file, so transformers has no business with the network.
    os.environ["HF_HUB_OFFLINE"] = "1"
    try:
        from citysim_app.correction.tuning.trainer import loop
    except (ImportError, OSError) as error:
        wanted = " ".join(f"'{requirement}'" for requirement in extra.REQUIREMENTS.values())
        raise OutageError(f"torch or peft does not load ({error}). Run: pip install {wanted}") from error
    matrices = loop.train(order, lambda share: link.send(progress=share)).matrices()
    try:
        lora.check(matrices)
    except ValueError as error:
        raise OutageError(f"Training went astray: {error}") from error
    link.send(adapter=recipe.to_text(matrices))


if __name__ == "__main__":
    run_worker(serve)
