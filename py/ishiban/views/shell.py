"""The whole page: the header, the notices, the screen and any dialog."""

from functools import lru_cache

from ishiban.app.settings import LANGUAGES
from ishiban.app.state import State
from ishiban.games.game import Game, move_name
from ishiban.records.reader import Partial
from ishiban.views.controls import button
from ishiban.views.features import VIEWS
from ishiban.views.icons import icon
from ishiban.views.markup import Child, Element, h
from ishiban.views.words import Words, words_for


def page_view(state: State) -> Element:
    words = words_for(state.language)
    screen, dialog = state.screen, state.dialog
    scene = screen.scene(state)
    main = h(
        "main",
        VIEWS[type(screen)](state, screen, words),
        key=type(screen),
        tabindex=-1,
        data_state=screen.phase(state),
        data_engine=state.engine,
        data_rules=scene.game.name if scene else "",
        data_moves=_notation(scene.game, scene.moves) if scene else "",
    )
    return h(
        "div",
        _header(words, state.offline_ready),
        _notices(state, words),
        main,
        None if dialog is None else VIEWS[type(dialog)](state, dialog, words),
    )


def _notation(game: Game, moves: tuple[int, ...]) -> str:
    return " ".join([_move_name(game, move) for move in moves])


_move_name = lru_cache(maxsize=4096)(move_name)


@lru_cache(maxsize=4)
def _header(words: Words, offline_ready: bool) -> Element:
    other = next(language for language in LANGUAGES if language != words.language)
    ready = h(
        "span.ready", icon("check"), h("span", words("offline.ready")), data_offline_ready=True
    )
    return h(
        "header.top",
        h(
            "button.brand",
            h("span.seal", aria_hidden=True),
            h("span", words("app.name")),
            type="button",
            data_action="home",
            aria_label=words("nav.home"),
        ),
        h("span.offline", ready if offline_ready else None),
        h(
            "nav",
            button(words("nav.learn"), "lessons", symbol="learn", look="quiet"),
            button(words("nav.puzzles"), "puzzles", symbol="puzzle", look="quiet"),
            button(words("nav.library"), "library", symbol="library", look="quiet"),
            button(words("settings.title"), "open", "settings", symbol="settings", look="quiet"),
            h(
                "button.button.quiet.language",
                words("nav.other_language"),
                type="button",
                lang=other,
                data_action="set",
                data_value=f"language={other}",
            ),
        ),
    )


def _notices(state: State, words: Words) -> Element:
    """Lasting notices take room above the screen; passing ones float, so the board stays put."""
    update = _notice(
        "info",
        words("offline.update"),
        button(words("offline.update_now"), "update", look="primary"),
        button(words("offline.update_later"), "postpone-update"),
    )
    return h(
        "section.notices",
        h(
            "div",
            _unsaved(state, words),
            _no_engine(state, words),
            _alert(state, words),
            role="alert",
        ),
        h("div", update if state.update_ready else None, role="status"),
        h("p.toast", words.of(state.toast), aria_hidden=True) if state.toast else None,
        aria_label=words("nav.notices"),
    )


def _notice(look: str, text: str, *buttons: Child, key: object = None) -> Element:
    return h(f"div.notice.{look}", h("p", text), h("div.row", buttons), key=key)


def _unsaved(state: State, words: Words) -> Element | None:
    if state.unsaved is None:
        return None
    return _notice("lasting", words.of(state.unsaved), button(words("store.export"), "back-up"))


def _no_engine(state: State, words: Words) -> Element | None:
    if state.engine != "failed":
        return None
    waiting = state.screen.phase(state) == "error" and state.match is not None
    return _notice(
        "lasting",
        words("engine.failed"),
        button(words("engine.retry"), "retry-engine"),
        button(words("engine.take_over"), "take-over") if waiting else None,
    )


def _alert(state: State, words: Words) -> Element | None:
    alert = state.alert
    if alert is None:
        return None
    good = alert.record[alert.record.end()].ply if isinstance(alert, Partial) else 0
    return _notice(
        "passing",
        words.of(alert),
        button(words("alert.open_part", n=good), "open-part") if good else None,
        button(words("common.close"), "dismiss", symbol="close", look="bare"),
        key=alert,
    )
