"""Why there is no model, and when to try again."""

from enum import StrEnum

# A killed process is back in a second; a laptop that is offline all day asks once a minute.
RETRY_DELAYS_SECONDS: tuple[float, ...] = (1, 2, 5, 10, 20, 40, 60)
# Each of these attempts may cost a whole download.
COSTLY_ATTEMPTS = 3

WRONG_CPU = "llama-cpp-python was built for another CPU: reinstall it from source"


class Retry(StrEnum):
    ALWAYS = "always"
    A_FEW_TIMES = "a few times"
    ON_REQUEST = "on request"


class OutageError(Exception):
    """The model cannot be had or has stopped. The message is for the status bar."""

    def __init__(self, message: str, retry: Retry = Retry.ALWAYS, wait_seconds: float = 0) -> None:
        """`wait_seconds` is how long a server has asked to be left alone."""
        super().__init__(message)
        self.retry, self.wait_seconds = retry, wait_seconds


class Backoff:
    """Counts outages in a row and spaces the attempts out."""

    def __init__(self) -> None:
        self._outages = 0
        self._costly_outages = 0

    def reset(self) -> None:
        self._outages = self._costly_outages = 0

    def delay_after(self, outage: OutageError) -> float | None:
        """Seconds until the next attempt, or None to wait for the user."""
        self._outages += 1
        if outage.retry is Retry.A_FEW_TIMES:
            self._costly_outages += 1
        if outage.retry is Retry.ON_REQUEST or self._costly_outages >= COSTLY_ATTEMPTS:
            return None
        usual = RETRY_DELAYS_SECONDS[min(self._outages, len(RETRY_DELAYS_SECONDS)) - 1]
        return max(usual, outage.wait_seconds)
