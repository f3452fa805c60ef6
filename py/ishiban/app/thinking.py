"""Keeping the engine on the screen's question, and keeping stale answers away from the screen."""

from dataclasses import replace

from ishiban.app.effects import StopThinking, Think
from ishiban.app.state import Search, State
from ishiban.engine.messages import Answer
from ishiban.games.refusal import Refusal


def asked(state: State) -> State:
    """Start, change or stop the search to match what the screen wants now."""
    question = None if state.engine == "failed" else state.screen.question(state)
    if question == (state.search and state.search.question):
        return state
    if question is None:
        return replace(state, search=None).asking(StopThinking())
    number = state.serial + 1
    state = replace(state, serial=number, search=Search(question, number))
    return state.asking(Think(replace(question, number=number), state.screen.pace(state)))


def answered(state: State, answer: Answer) -> State:
    search = state.search
    if search is None or search.number != answer.number or search.done:
        return state
    if answer.final:
        state = replace(state, search=replace(search, done=True))
    try:
        return state.screen.answered(state, answer)
    except Refusal:
        # The rules refused the engine's move, so the engine is not to be trusted.
        return replace(state, engine="failed")
