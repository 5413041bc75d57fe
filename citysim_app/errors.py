"""The one error that users are meant to read."""


class CitySimError(Exception):
    """Bad input or a refused request. The message names the cause and the fix; nothing was changed."""
