"""Keeping the engine on the jobs that the state wants, and keeping stale answers away."""

from dataclasses import replace

from ishiban.engine.messages import Answer
from ishiban.games.refusal import Refusal
from ishiban.ui.core.effects import Work
from ishiban.ui.core.jobs import LOOK_AHEAD, Priority, Search
from ishiban.ui.core.playing import in_play, is_under_way
from ishiban.ui.core.state import State


def asked(before: State, state: State) -> State:
    """Number the new jobs, and tell the engine if the list of open ones has changed."""
    if (match := in_play(state)) and state.screen.plays and is_under_way(state, match):
        state = LOOK_AHEAD.call(before, state)
    parts = () if state.engine == "failed" else (state.screen, *state.parts.values())
    wanted = [(type(part), job) for part in parts for job in part.jobs(state)]
    searches, serial = {}, state.serial
    for key in sorted(wanted, key=lambda key: key[1].priority):
        searches[key] = state.searches.get(key) or Search(serial := serial + 1)
    state = replace(state, searches=searches, serial=serial)
    if _open(state) == _open(before):
        return state
    jobs = [
        replace(job, request=replace(job.request, number=search.number))
        for (_, job), search in searches.items()
        if not search.done
    ]
    return state.asking(Work(tuple(jobs)))


def _open(state: State) -> list[int]:
    return [search.number for search in state.searches.values() if not search.done]


def answered(state: State, answer: Answer) -> State:
    for (kind, job), search in state.searches.items():
        if search.number == answer.number and not search.done:
            progress = round(answer.progress, 1) if job.priority <= Priority.ASKED else 0.0
            now = Search(search.number, progress, answer.final)
            if now != search:
                state = replace(state, searches={**state.searches, (kind, job): now})
            try:
                return state.parts.get(kind, state.screen).answered(state, job, answer)
            except Refusal:
                # The rules refused the engine's move, so the engine is not to be trusted.
                return replace(state, engine="failed")
    return state
