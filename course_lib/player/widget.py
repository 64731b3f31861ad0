"""The player in a notebook, where requests travel over a widget's channel."""

from typing import Any

import anywidget
import traitlets

from course_lib.player.assets import player_script, player_style
from course_lib.player.session import Message, Session
from course_lib.player.stepper import Stepper


class PlayerWidget(anywidget.AnyWidget):
    _esm = player_script("widget.js")
    _css = player_style()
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
