"""`ishiban render`: a record or a link as an SVG picture, or as an HTML file that steps."""

from argparse import Namespace

from ishiban.cli.replay import read_file
from ishiban.cli.site import checked_url
from ishiban.games.game import Game
from ishiban.games.refusal import Reason, Refusal, excerpt
from ishiban.records.formats.opened import Opened
from ishiban.records.model.record import ROOT
from ishiban.ui.board.camera import framed
from ishiban.ui.board.descriptor import surface_of
from ishiban.ui.common.links import game_link
from ishiban.ui.core.scene import Window
from ishiban.ui.core.state import Device
from ishiban.ui.core.words import words_for
from ishiban.ui.sharing.look import Look, picture_svg
from ishiban.ui.sharing.stepper import stepper_html


class BadRender(Reason):
    OUTPUT_KIND = "cannot tell what to write to {path}: end its name with .svg or .html"
    OUTPUT_UNWRITABLE = "cannot write {path}: {cause}"
    NO_SUCH_PLY = "there is no move {ply}: --ply goes from 0 to {last}"
    BAD_VIEW = '--view needs two cells of an Edgecut board, such as c3-j10, not "{text}"'


def run(options: Namespace) -> int:
    """Write the file, or raise Refusal."""
    out, kind = options.output, options.output.suffix.lower()
    if kind not in (".svg", ".html", ".htm"):
        raise Refusal(BadRender.OUTPUT_KIND, path=repr(str(out)))
    opened, site = read_file(options.file, options.rules), checked_url(options.public_url)
    match, words = opened.match("", 0.0), words_for(options.language)
    node = _node(opened, options.ply, stepping=kind != ".svg")
    look = Look(
        options.coordinates,
        options.numbers,
        options.marks,
        options.aids,
        dark=options.theme == "dark",
        window=_window(match.record.game, options.view) if options.view else None,
    )
    if kind == ".svg":
        text = picture_svg(match, node, look, words) + "\n"
    else:
        url = game_link(Device(public_url=site), match, node).url if site else ""
        text = stepper_html(match, node, look, url, words)
    try:
        out.write_text(text, "utf-8")
    except OSError as error:
        cause = error.strerror or type(error).__name__
        raise Refusal(BadRender.OUTPUT_UNWRITABLE, path=repr(str(out)), cause=cause) from None
    return 0


def _node(opened: Opened, ply: int | None, stepping: bool) -> int:
    """Where a link chooses no move, a picture shows the end, and stepping starts at the start."""
    record = opened.record
    if ply is None:
        return ROOT if stepping and opened.node == record.end() else opened.node
    line = record.path_to(record.end(opened.node))
    if not 0 <= ply < len(line):
        raise Refusal(BadRender.NO_SUCH_PLY, ply=ply, last=len(line) - 1)
    return line[ply]


def _window(game: Game, corners: str) -> Window | None:
    """Return the least square that shows both corners."""
    surface = surface_of(game.name, False)
    cells = {game.cell_name(cell): cell for cell in range(len(game.start.stones))}
    names = corners.lower().split("-")
    if len(names) != 2 or not surface.zoomable or not cells.keys() >= set(names):
        raise Refusal(BadRender.BAD_VIEW, text=excerpt(corners))
    (x, y), (u, v) = (surface.centre(cells[name]) for name in names)
    camera = framed(surface.extent, ((x + u) / 2, (y + v) / 2), max(abs(x - u), abs(y - v)) + 1)
    return (camera.left, camera.top, camera.span) if camera else None
