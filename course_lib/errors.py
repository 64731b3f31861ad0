"""The error that commands report in one line."""


class UserError(Exception):
    """A mistake that the user can mend. Its message names the cause and the remedy."""
