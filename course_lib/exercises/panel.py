"""How a check's result looks under its cell."""

from html import escape

LOOKS = {
    "right": ("✓", "Right", "#009E73"),
    "noted": (
        "●",
        "Answer recorded. It has the right form and no known slip; marking decides the rest",
        "#0072B2",
    ),
    "wrong": ("✗", "Not yet", "#D55E00"),
    "blank": ("○", "Not attempted", "#888888"),
}


def panel(state: str, score: float, points: float, messages: list[str]) -> str:
    sign, headline, colour = LOOKS[state]
    tally = f" · {score:g} of {points:g} visible {'point' if points == 1 else 'points'}" if points else ""
    lines = "".join(f"<div>{escape(message)}</div>" for message in messages)
    return (
        f'<div class="stepwise-check tex2jax_ignore mathjax_ignore" style="border-left:5px solid {colour};'
        f'background:{colour}18;padding:.5em .8em;line-height:1.5"><b>{sign} {headline}</b>{tally}{lines}</div>'
    )
