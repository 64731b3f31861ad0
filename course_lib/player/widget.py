"""The player in a notebook, where requests travel over a widget's channel."""

from pathlib import Path
from typing import Any

import anywidget
import traitlets

from course_lib.player.session import Message, Session
from course_lib.player.stepper import Stepper

WEB = Path(__file__).parent / "web"


def player_script() -> str:
    """The player's parts as one script, which a widget, a slide show or a page from disk can all load."""
    parts = ("dom.js", "scene.js", "controls.js", "player.js")
    return "\n".join((WEB / part).read_text(encoding="utf-8") for part in parts)


class PlayerWidget(anywidget.AnyWidget):
    _esm = player_script() + (WEB / "widget.js").read_text(encoding="utf-8")
    _css = (WEB / "player.css").read_text(encoding="utf-8")
    opening = traitlets.Dict().tag(sync=True)

    def __init__(self, session: Session) -> None:
        super().__init__(opening=session.run({}))
        self._session = session
        self.on_msg(self._reply)

    def _reply(self, widget: Any, request: Message, buffers: Any) -> None:
        reply = {"error": "This stepper failed. Run its cell again to restart it."}
        try:
            reply = self._session.answer(request)
        finally:
            self.send({"id": request["id"], "reply": reply})


def show(stepper: Stepper) -> Any:
    bundle, metadata = PlayerWidget(Session(stepper))._repr_mimebundle_()  # type: ignore[misc]
    return bundle | {"text/plain": f"{stepper!r} Run this cell to play it."}, metadata
