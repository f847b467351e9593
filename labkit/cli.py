"""The `labkit` command."""

import argparse
import sys
import traceback
from collections.abc import Sequence
from importlib import import_module

from labkit import __version__
from labkit.streams import is_closed_pipe, safe_printing

# Each module has `add_arguments(parser)` and `run(arguments) -> exit status`. Only the one that
# is asked for is imported, so `labkit quiz` needs nothing that `labkit grade` does.
COMMANDS = {
    "lab": ("labkit.lab.command", "copy the course to a folder of your own, and open it"),
    "progress": ("labkit.practice.commands.progress", "see how far you are, and what is next"),
    "review": ("labkit.practice.commands.review", "spend five minutes on what is due"),
    "again": ("labkit.practice.commands.again", "work a problem again, with new numbers"),
    "quiz": ("labkit.practice.commands.quiz", "take a chapter's quiz and turn its flashcards"),
    "report": ("labkit.report.command", "judge a model from a file of its predictions"),
    "list": ("labkit_teach.homework.list_command", "show what can be set as homework"),
    "assign": ("labkit_teach.homework.assign_command", "make a homework handout"),
    "course": ("labkit_teach.homework.course_command", "start or test exercises of your own"),
    "grade": ("labkit_teach.grading.command", "mark a class's notebooks"),
    "gradebook": ("labkit_teach.grading.term", "join several weeks' marks into a term's"),
    "site": ("labkit_teach.site.command", "publish chosen chapters, and your own, as a web site"),
}


CRASHED = 3  # Python itself would exit with 1, which is the status of a failed gate


@safe_printing()
def main(argv: Sequence[str] | None = None) -> int:
    try:
        return _run(list(sys.argv[1:] if argv is None else argv))
    except MemoryError:
        print("labkit: there is not enough memory. The command did not finish.", file=sys.stderr)
        return CRASHED
    except Exception as error:
        if is_closed_pipe(error):
            raise
        traceback.print_exc()
        print("labkit: an unexpected error. The command did not finish.", file=sys.stderr)
        return CRASHED


def _run(words: list[str]) -> int:
    parser = argparse.ArgumentParser(prog="labkit", description="Classification metrics.")
    parser.add_argument("--version", action="version", version=f"labkit {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, (module_name, summary) in COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=f"{summary.capitalize()}.")
        if words[:1] == [name]:
            module = import_module(module_name)
            module.add_arguments(command)
    arguments = parser.parse_args(words)
    if not arguments.command:
        parser.print_help()
        return 0
    try:
        return module.run(arguments)
    except (ValueError, OSError) as error:
        if is_closed_pipe(error):
            raise
        print(f"labkit {arguments.command}: {error}", file=sys.stderr)
        return 2
    except EOFError:  # Ctrl-D is a fair way to stop answering
        if arguments.command == "report":  # it asks nothing, and 0 would mean that its gate passed
            raise
        print()
        return 0
    except KeyboardInterrupt:
        print(file=sys.stderr)
        return 130
