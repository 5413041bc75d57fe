"""The arguments of the commands in cli/studies."""

from argparse import ArgumentParser
from pathlib import Path

from citysim_app.cli.common import values
from citysim_app.cli.common.subcommands import Commands, add_assignments, add_force, add_voice, command, group

SCENARIO_HELP = "one that `citysim scenario list` shows, a TOML file, or a Python file, which is run"
PARAMETER_HELP = "override one of the scenario's parameters"


def add_scenario_options(new: ArgumentParser, *going_on: ArgumentParser) -> None:
    new.add_argument("--scenario", metavar="NAME_OR_FILE", type=values.words, help=SCENARIO_HELP)
    add_assignments(new, "--parameter", "parameters", PARAMETER_HELP)
    for sub in going_on:
        sub.add_argument(
            "--scenario", metavar="FILE.py", type=values.words, help="the script of the world's own scenario"
        )


def add(commands: Commands) -> None:
    actions = group(commands, "scenario", "List scenarios, check or show one, or show a world's results")
    command(actions, "scenario list", "List the built-in scenarios", world=False)
    show = command(actions, "scenario show", "Print a scenario's file, to start your own from", world=False)
    summary = "Set a scenario up in a trial world, to find slips"
    check = command(actions, "scenario check", summary, world=False)
    for sub in (show, check):
        sub.add_argument("scenario", metavar="NAME_OR_FILE", type=values.words, help=SCENARIO_HELP)
    add_assignments(check, "--parameter", "parameters", PARAMETER_HELP)
    command(actions, "scenario results", "Show the measures and answers of a world's scenario")

    summary = "Run conditions x seeds, and write tables and a report"
    sub = command(commands, "experiment", summary, world=False)
    sub.add_argument("file", metavar="FILE", help="a TOML file, or the name of a built-in experiment")
    sub.add_argument("--out", metavar="DIR", type=Path, required=True, help="runs finished there are kept")
    sub.add_argument("--ray", metavar="ADDRESS", help="HOST:PORT of a Ray cluster that you have started")
    sub.add_argument("--workers", metavar="N", type=values.count, help="runs at once (default: one a core)")
    sub.add_argument("--world", type=Path, help="fork this one, in place of the file's `world`")
    sub.add_argument("--model", help="in place of the file's `model`")
    add_voice(sub, "each condition's model")
    sub.add_argument("--seeds", metavar="N", type=values.count, help="in place of the file's `seeds`")
    add_force(sub)

    summary = "Put questions to the people of a file or a world, and score the answers against real ones"
    sub = command(commands, "survey", summary, world=False)
    sub.add_argument("people", metavar="PEOPLE", type=Path, help="a CSV, xlsx or JSON file, or a .city world")
    sub.add_argument("questions", metavar="QUESTIONS", type=Path, help="a TOML file")
    sub.add_argument("--out", metavar="DIR", type=Path, required=True, help="for the report and the tables")
    sub.add_argument("--model", help="default: large if it is stored, unless your setting is as capable")
    sub.add_argument("--anchor", metavar="N", type=int, default=0, help="let N real answers correct the rest")
    sub.add_argument("--codebook", metavar="FILE", type=Path, help="what the people file's columns mean")
    sub.add_argument("--sample", metavar="N|all", type=values.sample, help="how many the model answers for")
    sub.add_argument(
        "--who", metavar="QUERY", type=values.words, help="residents, as in search (default: adults)"
    )
    sub.add_argument("--before", metavar="TICK", type=int, help="also ask residents as they were then")
    sub.add_argument("--seed", type=int, default=0, help="for the anchors, the sample and drawn answers")
    add_force(sub)

    summary = "Set CitySim beside real towns, repeat GenSim's experiments, and write a report"
    sub = command(commands, "validate", summary, world=False)
    sub.add_argument("--out", metavar="DIR", type=Path, required=True, help="the folder for the report")
    sub.add_argument("--model", help="for the runs with the model on (default: your setting)")
    also = "a further model for the survey and the classics; may be repeated"
    sub.add_argument("--also", metavar="MODEL", action="append", help=also)
    sub.add_argument(
        "--workers", metavar="N", type=values.count, help="processes (default: one for each core)"
    )
    sub.add_argument("--quick", action="store_true", help="tiny runs, which only show that the report works")
    add_force(sub)
