"""What an exported picture shows. The page and `ishiban render` draw through this alike."""

from dataclasses import dataclass

from ishiban.games.position import CONCESSIONS
from ishiban.records.model.match import Match
from ishiban.records.model.record import Record
from ishiban.ui.board.export import standalone_svg
from ishiban.ui.common.viewer import caption
from ishiban.ui.core.narration import verdict
from ishiban.ui.core.scene import Scene, Window
from ishiban.ui.core.settings import Settings
from ishiban.ui.core.state import Part
from ishiban.ui.core.words import Words


@dataclass(frozen=True, slots=True)
class Look(Part):
    """By default a picture is clean: it has what the author drew, and nothing of the engine's."""

    coordinates: bool = True
    numbers: bool = False
    marks: bool = True
    aids: bool = False
    dark: bool = False
    turned: bool = False
    window: Window | None = None

    @property
    def drawing(self) -> Settings:
        theme = "dark" if self.dark else "light"
        return Settings(
            theme=theme, coordinates=self.coordinates, numbers=self.numbers, turned=self.turned
        )

    def scene(self, record: Record, node: int) -> Scene:
        here = record[node]
        return Scene(
            record.game,
            here.position,
            record.moves_to(node),
            aids=self.aids,
            sketch=here.marks if self.marks else (),
            window=self.window,
        )


def picture_svg(match: Match, node: int, look: Look, words: Words) -> str:
    scene = look.scene(match.record, node)
    conceded = scene.moves and scene.moves[-1] in CONCESSIONS.values()
    told = verdict(scene.position) if conceded else None
    news = words.of(told) if told else ""
    return standalone_svg(scene, look.drawing, words, caption(match, words), news=news)
