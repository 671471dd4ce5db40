"""The write-up's two pictures, as SVG. Each has its content in words too, for a screen reader."""

from collections.abc import Sequence
from html import escape
from statistics import mean

from assistant.conversation.writeup.story import Chart, Tie

_WIDTH = 520
_LONGEST_NAME = 15
_RED, _RULE, _QUIET = "var(--red)", "var(--rule)", "var(--quiet)"


def _svg(height: float, about: str, shapes: Sequence[str]) -> str:
    start = f'<svg viewBox="0 0 {_WIDTH} {height:.0f}" role="img" aria-label="{escape(about)}">'
    return f"{start}{''.join(shapes)}</svg>"


def _text(x: float, y: float, words: str, anchor: str = "start", fill: str = "currentColor") -> str:
    short = words if len(words) <= _LONGEST_NAME else words[: _LONGEST_NAME - 1] + "…"
    where = f'x="{x:.0f}" y="{y:.0f}" text-anchor="{anchor}" dominant-baseline="central"'
    return f'<text {where} fill="{fill}">{escape(short)}</text>'


def _path(points: str, stroke: str, more: str = "") -> str:
    return f'<path d="{points}" stroke="{stroke}" fill="none" {more}/>'


def chart(chart: Chart) -> str:
    """A strip for each character, so that no line hides another and none is told apart by colour."""
    left, right, top, row, tall = 125, _WIDTH - 45, 34, 62, 45
    shapes, height = [_text(0, 12, "Scene", fill=_QUIET)], top + row * len(chart.levels)
    width = (right - left) / len(next(iter(chart.levels.values())))
    labelled = -100.0
    for at, name in chart.scenes:
        x = left + width * (at + 1) if at else left
        shapes.append(_path(f"M{x:.0f} 4V{height - 8}", _RULE))
        if x - labelled > 24:
            shapes.append(_text(x + 5, 12, name.removeprefix("Scene "), fill=_QUIET))
            labelled = x
    for place, (name, levels) in enumerate(chart.levels.items()):
        floor = top + row * place + tall
        heights = [floor - tall * max(0, min(level, chart.most)) / chart.most for level in levels]
        steps = "".join(f"V{y:.1f}h{width:.1f}" for y in heights)
        shapes += [
            _path(f"M{left} {floor - tall}H{right}", _RULE, 'stroke-dasharray="2 4"'),
            f'<path d="M{left} {floor}{steps}V{floor}Z" fill="{_RED}" fill-opacity=".2"/>',
            _path(f"M{left} {heights[0]:.1f}{steps}", _RED, 'stroke-width="2"'),
            _text(0, floor - tall / 2, name),
        ]
        for at, level in enumerate(levels):
            if (not at or level != levels[at - 1]) and width >= 12:
                shapes.append(
                    _text(
                        left + width * at + 4,
                        heights[at] + (-10 if level <= chart.most / 2 else 11),
                        str(level),
                        fill=_QUIET,
                    )
                )
        shapes.append(_text(right + 8, floor - tall / 2, str(levels[-1])))
    told = (f"{name}: from {e[0]} to {e[-1]}, at most {max(e)}" for name, e in chart.levels.items())
    return _svg(height, f"{chart.title}. {'. '.join(told)}.", shapes)


def tie_map(cast: Sequence[str], ties: Sequence[Tie]) -> str:
    """Characters down the middle, whom their sheets name on the left, and others with links on the right."""
    named = {name for tie in ties for name in (tie.character, tie.other)}
    middle = [name for name in cast if name in named]

    def beside(directed: bool) -> list[str]:
        """In the order of the characters to whom they are tied, so that few lines cross."""
        ends = [(t.character, t.other) for t in ties if t.directed == directed]
        pairs = [*ends, *(pair[::-1] for pair in ends if directed)]
        names = dict.fromkeys(other for _, other in pairs if not directed or other not in middle)
        near = {name: [middle.index(a) for a, b in pairs if b == name and a in middle] for name in names}
        return sorted(names, key=lambda name: mean(near[name] or [len(middle)]))

    columns, half = {65: beside(False), 245: middle, 440: beside(True)}, 62
    height = 52 * max(map(len, columns.values())) + 8
    at = {
        (x, name): height * (place + 0.5) / len(names)
        for x, names in columns.items()
        for place, name in enumerate(names)
    }
    tip = f'<path d="M0 0L8 4L0 8Z" fill="{_RED}"/>'
    marker = 'id="tip" markerWidth="8" markerHeight="8" refX="8" refY="4" orient="auto"'
    shapes = [f"<marker {marker}>{tip}</marker>"]
    for tie in dict.fromkeys(ties):
        x1 = 245 if tie.character in middle else 440
        x2 = 65 if not tie.directed else 245 if tie.other in middle else 440
        y1, y2 = at[x1, tie.character], at[x2, tie.other]
        if not tie.directed:
            shapes.append(
                _path(f"M{x1 - half} {y1:.0f}L{x2 + half} {y2:.0f}", _QUIET, 'stroke-dasharray="5 4"')
            )
            continue
        # What is owed leaves above the middle of a name and arrives below it, so two ways are two lines.
        y1, y2, out = y1 - 6, y2 + 6, half * (1 if x1 == 245 else -1)
        end = x2 + (half if x2 == 245 else -half)
        bend = (x1 + out + end) / 2 if x1 != x2 else end + out * 0.7
        curve = f"M{x1 + out} {y1:.0f}C{bend:.0f} {y1:.0f} {bend:.0f} {y2:.0f} {end} {y2:.0f}"
        shapes.append(_path(curve, _RED, 'stroke-width="1.5" marker-end="url(#tip)"'))
    for (x, name), y in at.items():
        box = f'x="{x - half}" y="{y - 17:.0f}" width="{2 * half}" height="34" rx="{17 if x == 245 else 4}"'
        shapes += [f'<rect {box} fill="none" stroke="{"currentColor" if x == 245 else _QUIET}"/>']
        shapes += [_text(x, y, name, "middle")]
    told = (f"{t.kind}: {t.character} to {t.other}" for t in ties)
    return _svg(height, f"{'. '.join(told)}.", shapes)
