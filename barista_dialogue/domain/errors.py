"""The errors that a user can cause and mend."""


class BaristaError(Exception):
    """Bad input or set-up. The message is written for the user and is shown without a traceback."""


class LimitError(BaristaError):
    """Input past one of the stated limits."""


class StorageError(BaristaError):
    """The memory could not answer. The same request may be sent again."""
