"""The `labkit` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib import import_module

# Each module has `add_arguments(parser)` and `run(arguments) -> exit status`. Only the one that
# is asked for is imported, so `labkit quiz` needs nothing that `labkit grade` does.
COMMANDS = {
    "quiz": ("labkit.practice.command", "take a chapter's quiz and turn its flashcards"),
    "report": ("labkit.report.command", "judge a model from a file of its predictions"),
    "grade": ("labkit_teach.grading.command", "mark a class's notebooks"),
}


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    parser = argparse.ArgumentParser(prog="labkit", description="Classification metrics.")
    commands = parser.add_subparsers(dest="command", required=True)
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if words[:1] == [name]:
            module = import_module(module_name)
            module.add_arguments(command)
    arguments = parser.parse_args(words)
    try:
        return module.run(arguments)
    except (ValueError, OSError) as error:
        print(f"labkit {arguments.command}: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
