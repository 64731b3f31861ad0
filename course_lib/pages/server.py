"""The server behind `course slides` and `course playground`.

It listens on loopback, under a secret path. It runs steppers, and never code that is sent to it.
"""

import asyncio
import json
import secrets
import webbrowser
from contextlib import suppress
from typing import Any

from tornado import httpserver, netutil, web

from course_lib.commands.console import progress, say
from course_lib.errors import UserError
from course_lib.pages import markup, playground
from course_lib.player.session import Session
from course_lib.warm_up import ESTIMATORS, warm_up


class Page(web.RequestHandler):
    def initialize(self, pages: dict[str, str]) -> None:
        self.pages = pages

    def get(self, name: str) -> None:
        kind = {"js": "text/javascript", "css": "text/css"}.get(name.rpartition(".")[2], "text/html")
        self.set_header("Content-Type", f"{kind}; charset=utf-8")
        self.write(self.pages[name])


class Action(web.RequestHandler):
    def initialize(self, sessions: list[Session], ground: playground.Playground) -> None:
        self.sessions, self.ground = sessions, ground

    def post(self, action: str) -> None:
        try:
            self.write(self._act(action))
        except (UserError, ValueError) as mistake:
            self.write({"error": str(mistake)})

    def _act(self, action: str) -> dict[str, Any]:
        if action == "file":
            return self.ground.use_file(self.get_query_argument("name"), self.request.body)
        request = json.loads(self.request.body)
        if action == "table":
            return self.ground.use_built_in(request["name"])
        if action == "points":
            return self.ground.use_points(request["points"])
        if action == "start":
            self.sessions.append(
                Session(self.ground.stepper(request["algorithm"], request["features"], request["target"]))
            )
            return {"number": len(self.sessions) - 1, "opening": self.sessions[-1].run({})}
        return self.sessions[int(action)].answer(request)


def serve(first_page: str | None, sessions: list[Session], browser: bool, port: int) -> None:
    """Serve until Ctrl+C. Without `first_page`, the playground comes first."""
    for name in progress(list(ESTIMATORS), "Loading the algorithms"):
        warm_up([name])
    pages = {"playground": markup.render("playground.html", choices=playground.choices())}
    pages |= {"": first_page or pages["playground"]} | {
        f"static/{name}": text for name, text in markup.generated_files().items()
    }
    root = f"/{secrets.token_urlsafe(16)}/"
    routes: list[Any] = [
        (f"{root}({'|'.join(pages)})", Page, {"pages": pages}),
        (f"{root}static/(.*)", web.StaticFileHandler, {"path": markup.STATIC}),
        (
            rf"{root}do/(file|table|points|start|\d+)",
            Action,
            {"sessions": sessions, "ground": playground.Playground()},
        ),
    ]

    async def listen() -> None:
        try:
            sockets = netutil.bind_sockets(port, "127.0.0.1")
        except OSError as error:
            raise UserError(
                f"Port {port} cannot be used ({error.strerror}). Choose another with --port."
            ) from None
        httpserver.HTTPServer(web.Application(routes, log_function=lambda handler: None)).add_sockets(sockets)
        address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}{root}"
        say(f"Ready at {address} (Ctrl+C stops it)")
        if browser:
            webbrowser.open(address)
        await asyncio.Event().wait()

    with suppress(KeyboardInterrupt):
        asyncio.run(listen())
