"""`grader mark`: nbgrader's formgrader alone, in a server that can run no code."""

import os
from typing import Any

from jupyter_server.auth import Authorizer
from jupyter_server.serverapp import ServerApp

from course_lib.commands.lab import server_options
from grader.classroom.folder import Classroom

FORMGRADER = "nbgrader.server_extensions.formgrader"


class NoKernels(Authorizer):
    """Formgrader links to the live notebook, where a submission would run unconfined."""

    def is_authorized(self, handler: Any, user: Any, action: str, resource: str) -> bool:
        return resource not in ("kernels", "sessions", "terminals", "nbconvert")


class FormgraderServer(ServerApp):
    def find_server_extensions(self) -> None:
        self.jpserver_extensions = {FORMGRADER: True}


def open_formgrader(classroom: Classroom, browser: bool, port: int) -> None:
    os.chdir(classroom.root)  # where formgrader looks for nbgrader_config.py
    options = [
        "--ServerApp.default_url=/formgrader/gradebook",
        f"--ServerApp.authorizer_class={__name__}.NoKernels",
    ]
    FormgraderServer.launch_instance(server_options(classroom.root, browser, port) + options)
