"""The browser's half of the player."""

from pathlib import Path

WEB = Path(__file__).parent / "web"


def player_script(*more: str) -> str:
    """The player's parts as one script, which a widget, a slide show or a page from disk can all load."""
    parts = ("dom.js", "scene.js", "controls.js", "player.js", *more)
    return "\n".join((WEB / part).read_text(encoding="utf-8") for part in parts)


def player_style() -> str:
    return (WEB / "player.css").read_text(encoding="utf-8")
