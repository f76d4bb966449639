"""Showing a post: the worst that can be typed against prose, and a long post against a short."""

from collections.abc import Callable, Iterator

from benchmarks.harness import Result, timed, within
from tirada.text.markup import to_html

LONGEST = 50_000
PROSE = "—¿Quién anda ahí? —pregunta Irene, y *nadie* responde.\n\nLa bodega sigue a oscuras.\n\n"
HOSTILE = {
    "wide tables": "|a" * 250 + "|\n" + "|-" * 250 + "|\n" + "x\n" * 250 + "\n",
    "one link defined and used again and again": f"[a]: /{'a' * 24_000}\n\n" + "[a] " * 6400,
    "open brackets": "[",
}
REPEATED = [
    "*a ",
    "[b]",
    "[quote]",
    "`a",
    "[a](/",
    "https://a(",
    "> ",
    "a|\n",
    "```a\n",
    "\\",
    "* ",
]


def showing(piece: str, posts: int = 1) -> Callable[[], object]:
    """As much text as the longest post, in so many posts."""
    text = (piece * (LONGEST // len(piece) + 1))[: LONGEST // posts]
    return lambda: [to_html(text) for _ in range(posts)]


def ratio(pair: list[float]) -> float:
    return pair[0] / pair[1]


def in_turns(*two: Callable[[], object]) -> list[float]:
    """The times of the turn with the median ratio, since a machine's speed comes and goes."""
    turns = [[timed(work, repeats=1).seconds for work in two] for _ in range(9)]
    return sorted(turns, key=ratio)[len(turns) // 2]


def measure() -> Iterator[Result]:
    for name, piece in HOSTILE.items():
        hostile, prose = in_turns(showing(piece), showing(PROSE))
        yield within(f"The longest post, of {name}", hostile, "prose", prose, 10)
    # Ten short posts are timed together, since one alone slips between a busy machine's stalls.
    pairs = [in_turns(showing(piece), showing(piece, posts=10)) for piece in REPEATED]
    long, ten = max(pairs, key=ratio)
    work = "The longest post, of the worst repeated sign"
    yield within(work, long, "a tenth of it", ten / 10, 15)
