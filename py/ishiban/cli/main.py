"""The command line: its arguments, and bad input as one line and status 2."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ishiban.cli import build, replay, serve
from ishiban.cli.match.arguments import add_arguments
from ishiban.cli.site import BadCommand
from ishiban.games.refusal import Refusal

BAD_INPUT = 2
INTERRUPTED = 130


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, _one_line(message))


def main(arguments: Sequence[str] | None = None) -> int:
    options = _parser().parse_args(arguments)
    try:
        return _run(options)
    except Refusal as refusal:
        sys.stderr.write(_one_line(str(refusal)))
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has left. Python's last flush would fail again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(options: argparse.Namespace) -> int:
    match options.command:
        case "build":
            relays = options.relay + options.more_relays
            return build.run(options.directory, options.public_url, relays)
        case "replay":
            return replay.run(options.file, options.rules, options.form)
        case "render":
            from ishiban.cli import render  # the views load only for this command

            return render.run(options)
        case "review":
            from ishiban.cli import review  # the kernels load only for this command

            return review.run(options.file, options.rules)
        case "engine":
            from ishiban.cli import ugi  # the kernels load only for this command

            return ugi.run(options.rules)
        case "match":
            from ishiban.cli.match import command

            return command.run(options)
    if options.lan is not None:
        try:
            from ishiban.cli import lan
        except ModuleNotFoundError as error:
            raise Refusal(BadCommand.NO_LAN_EXTRA, name=error.name or "") from None
        return lan.run(
            options.lan, options.port, options.public_url, options.relay, not options.no_browser
        )
    return serve.run(options.port, options.public_url, options.relay, not options.no_browser)


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="ishiban",
        description="Play and study Yavalath and Edgecut. With no command, serve and open the app.",
    )
    parser.add_argument(
        "--port",
        type=_port,
        default=serve.DEFAULT_PORT,
        metavar="N",
        help="saved games belong to the port (default: %(default)s; 0 takes any that is free)",
    )
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument(
        "--lan",
        nargs="?",
        const="",
        metavar="ADDRESS",
        help="serve the app and a relay to the devices on the local network (default: this "
        "machine's address there)",
    )
    public_url = "the address that shared links point at"
    parser.add_argument("--public-url", default="", metavar="URL", help=public_url)
    relay = "a Nostr relay for live games; may be repeated (default: none)"
    parser.add_argument("--relay", action="append", default=[], metavar="URL", help=relay)
    commands = parser.add_subparsers(dest="command", title="commands")

    command = commands.add_parser("build", help="write the static site and ishiban.html")
    command.add_argument("directory", type=Path, metavar="DIR")
    command.add_argument("--public-url", default=argparse.SUPPRESS, metavar="URL", help=public_url)
    command.add_argument(
        "--relay", action="append", default=[], dest="more_relays", metavar="URL", help=relay
    )

    command = commands.add_parser("replay", help="print the end of a record or a link as JSON")
    command.add_argument("file", metavar="FILE", help="- is standard input")
    command.add_argument("--rules", metavar="NAME", help="for a record that names no rules")
    command.add_argument(
        "--from", dest="form", choices=replay.FORMS, help="a format that its text does not tell"
    )

    command = commands.add_parser(
        "render", help="draw a record or a link as SVG, or as HTML that steps"
    )
    command.add_argument("file", metavar="FILE", help="a file, a link, or - for standard input")
    command.add_argument(
        "-o", "--output", type=Path, required=True, metavar="OUT", help="ends in .svg or .html"
    )
    command.add_argument("--rules", metavar="NAME", help="for a record that names no rules")
    command.add_argument("--ply", type=int, metavar="N", help="the move to show; 0 is the start")
    command.add_argument("--language", choices=("en", "ja"), default="en")
    command.add_argument("--theme", choices=("light", "dark"), default="light")
    for name, shown in (
        ("coordinates", True),
        ("numbers", False),
        ("marks", True),
        ("aids", False),
    ):
        command.add_argument(f"--{name}", action=argparse.BooleanOptionalAction, default=shown)
    command.add_argument(
        "--view", metavar="CELL-CELL", help="the part of an Edgecut board to show, by two corners"
    )
    command.add_argument(
        "--public-url",
        default=argparse.SUPPRESS,
        metavar="URL",
        help="the app that the HTML links to",
    )

    command = commands.add_parser("review", help="print each game's key moments as JSON")
    command.add_argument("file", metavar="FILE", help="a file, a link, or - for standard input")
    command.add_argument("--rules", metavar="NAME", help="for a record that names no rules")

    command = commands.add_parser("engine", help="speak UGI on standard input and output")
    command.add_argument("rules", metavar="NAME", help="such as yavalath-swap or edgecut-26")

    add_arguments(commands.add_parser("match", help="play two UGI engines, and rate the first"))
    return parser


def _port(text: str) -> int:
    if not (text.isdecimal() and len(text) <= 5 and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"{text!r} is not a number from 0 to 65535")
    return int(text)


def _one_line(message: str) -> str:
    return f"ishiban: {' '.join(message.splitlines())}\n"
