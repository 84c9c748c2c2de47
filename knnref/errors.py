"""The one exception that knnref raises for bad input."""


class InputError(ValueError):
    """The input cannot give an answer. The message names the place, the cause and the mend."""
