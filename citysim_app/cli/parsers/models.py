"""The arguments of the commands in cli/models."""

from pathlib import Path

from citysim_app.cli.common.subcommands import MODEL_FORMS, MODEL_HELP, Commands, command, group


def add(commands: Commands) -> None:
    models = group(commands, "model", "Test, list, fetch, remove and choose models")
    test = command(models, "model test", "Measure how well and how fast a model decides", world=False)
    test.add_argument(
        "cases", metavar="CASES.jsonl", type=Path, nargs="?", help="default: the built-in cases"
    )
    test.add_argument("--model", help=MODEL_HELP)
    command(models, "model list", "List the stored models", world=False)
    for name, summary, forms in (
        (
            "fetch",
            "Download a model now",
            "tiny, small, large, standard, embedder, encoder, checker or a hub repository",
        ),
        ("remove", "Delete a stored model", "a name that `citysim model list` shows"),
        ("use", "Choose the model for commands without --model", MODEL_FORMS),
    ):
        sub = command(models, f"model {name}", summary, world=False)
        sub.add_argument("model", metavar="MODEL", help=forms)

    tune = command(commands, "tune", "Train an adapter on the labels, test it, and adopt it if it is better")
    tune.add_argument(
        "--method", choices=("sft", "ppo"), required=True, help="sft learns from revisions, ppo from scores"
    )
    tune.add_argument(
        "--model", help="tiny, small, or a Llama as a GGUF file or hub repository (default: your setting)"
    )
    adapter = command(commands, "adapter", "List the world's adapters, take one off, or use one")
    adapter.add_argument("change", choices=("list", "off", "use"), nargs="?", default="list")
    adapter.add_argument("number", metavar="N", type=int, nargs="?", help="the adapter to use")
