"""A figure drawn over a run of games."""

from collections.abc import Sequence

from ishiban.ui.core.markup import Element, h

_WIDTH, _HEIGHT, _LEFT, _PAD = 340, 130, 36, 8
_LINE = 12
"""The room that a label takes."""
_MOST_DOTS = 40


def chart(
    values: Sequence[float],
    limits: tuple[float, float],
    rules: Sequence[tuple[float, str]],
    ends: tuple[str, str],
    label: str,
    margins: Sequence[float] = (),
    trend: Sequence[float] = (),
) -> Element:
    """Draw a dot a value, and a line through them or through `trend`, in a band of `margins`.

    `rules` are the labelled horizontal lines, from the lowest, and `ends` label the first and last.
    """
    low, high = limits

    def y(value: float) -> float:
        share = max(0, min((value - low) / (high - low), 1))
        return round(_HEIGHT - share * (_HEIGHT - _PAD), 1)

    step = (_WIDTH - _LEFT - 2 * _PAD) / max(1, len(values) - 1)
    xs = [round(_LEFT + _PAD + index * step, 1) for index in range(len(values))]

    def points(heights: Sequence[float]) -> list[str]:
        return [f"{x},{y(height)}" for x, height in zip(xs, heights, strict=False)]

    tops = points([value + margin for value, margin in zip(values, margins, strict=False)])
    bottoms = points([value - margin for value, margin in zip(values, margins, strict=False)])
    grid: list[Element] = []
    last = float(_HEIGHT + _LINE)
    for value, text in rules:
        if low <= value <= high and last - y(value) >= _LINE:
            last = y(value)
            grid.append(h("path.rule", d=f"M{_LEFT} {last}H{_WIDTH}"))
            grid.append(h("text", text, x=_LEFT - 4, y=last + 3, text_anchor="end"))
    dotted = list(zip(xs, values, strict=True))[-1 if len(xs) > _MOST_DOTS else 0 :]
    return h(
        "svg.chart",
        h("polygon.margin", points=" ".join(tops + bottoms[::-1])),
        grid,
        h("polyline", points=" ".join(points(trend or values))),
        (h("circle", cx=x, cy=y(value), r=2.5) for x, value in dotted),
        h("text", ends[0], x=_LEFT, y=_HEIGHT + 14),
        h("text", ends[1], x=_WIDTH, y=_HEIGHT + 14, text_anchor="end"),
        viewBox=f"0 0 {_WIDTH} {_HEIGHT + 18}",
        role="img",
        aria_label=label,
    )
