"""HTTP to a model server: the key, time-outs, retries, and what each failure means."""

import email.utils
import json
import os
import time
from contextlib import suppress
from http import HTTPStatus
from typing import Any, Protocol, Self

import httpx

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote.proxies import proxy_for
from citysim_app.llm.server_address import KEY_VARIABLE, ServerAddress
from citysim_app.llm.status import shorten

CONNECT_SECONDS = 5.0
# Ollama loads its model during the first request.
ANSWER_SECONDS = 60.0
RETRY_PAUSES_SECONDS: tuple[float, ...] = (0.25, 1.0)
# A server that asks for a longer pause is reported as unavailable meanwhile.
LONGEST_PAUSE_SECONDS = 30.0
LONGEST_WAIT_SECONDS = 86_400.0
MAX_ANSWER_BYTES = 32_000_000

_TOO_SLOW = "The model server does not answer in time"


class ServerFaultError(OutageError):
    """The server answered that it is broken."""


class NotOfferedError(OutageError):
    """The server has no such path or model, or not for this key."""


# What reading an answer of another shape raises.
UNREADABLE = (ValueError, LookupError, TypeError, AttributeError, OverflowError)
# How a trial of something that a server lacks may end.
UNSUPPORTED = (ModelError, NotOfferedError, ServerFaultError, *UNREADABLE)


class Post(Protocol):
    def __call__(self, path: str, body: dict[str, Any], *, native: bool = False) -> Any: ...


class Client:
    def __init__(self, address: ServerAddress, seconds: float | None = None) -> None:
        """With `seconds`, a request has that long, and one attempt."""
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        # httpx would quote a header that it cannot send.
        if not (self._key.isascii() and self._key.isprintable()):
            raise OutageError(f"{KEY_VARIABLE} holds characters that no key has", Retry.ON_REQUEST)
        authorization = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._url, self._proxy = address.url, proxy_for(address)
        self._seconds, self._pauses = (seconds, ()) if seconds else (ANSWER_SECONDS, RETRY_PAUSES_SECONDS)
        self._quiet_until = 0.0
        self._http = httpx.Client(
            headers={"User-Agent": "citysim", "Accept-Encoding": "identity", **authorization},
            timeout=httpx.Timeout(self._seconds, connect=min(self._seconds, CONNECT_SECONDS)),
            follow_redirects=False,
            # Given a transport, httpx ignores the proxy variables.
            transport=_transport(self._proxy),
        )

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._http.close()

    def ask(self, path: str, body: dict[str, Any] | None = None, *, native: bool = False) -> Any:
        """Raises ModelError if the server refuses this request, OutageError if it would fail any.

        A `native` path is Ollama's own, beside /v1.
        """
        url = (self._url.removesuffix("/v1") if native else self._url) + path
        for pause in self._pauses:
            try:
                return self._ask_once(url, body)
            except OutageError as outage:
                if outage.retry is not Retry.ALWAYS or outage.wait_seconds > LONGEST_PAUSE_SECONDS:
                    raise
                # The server's wish holds for the other requests too.
                self._quiet_until = max(self._quiet_until, time.monotonic() + outage.wait_seconds)
            time.sleep(pause)
        return self._ask_once(url, body)

    def _ask_once(self, url: str, body: dict[str, Any] | None) -> Any:
        time.sleep(max(self._quiet_until - time.monotonic(), 0))
        try:
            reply, content = self._exchange(url, body)
        except (httpx.ReadTimeout, httpx.WriteTimeout):
            raise OutageError(_TOO_SLOW) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise OutageError(
                    "The model server's certificate is not trusted: set SSL_CERT_FILE"
                ) from None
            fix = (
                " through the proxy; check both, or NO_PROXY" if self._proxy else "; check that it is running"
            )
            raise OutageError(f"Cannot reach the model server{fix}") from None
        self._check_status(reply.status_code, content, _wait_asked_for(reply.headers.get("retry-after", "")))
        try:
            answer = json.loads(content)
        except ValueError:
            raise NotOfferedError("The model server's answer is unreadable: check its URL") from None
        # LM Studio and OpenRouter send some errors with HTTP 200.
        if isinstance(answer, dict) and answer.get("error"):
            raise ModelError(f"The model server refused the job: {self._reason(content)}")
        return answer

    def _exchange(self, url: str, body: dict[str, Any] | None) -> tuple[httpx.Response, bytes]:
        # Escaped to ASCII, because a prompt may hold a lone surrogate.
        data = None if body is None else json.dumps(body)
        headers = {"Content-Type": "application/json"} if data else {}
        deadline = time.monotonic() + self._seconds
        content = bytearray()
        method = "POST" if data else "GET"
        with self._http.stream(method, url, content=data, headers=headers) as reply:
            for chunk in reply.iter_bytes():
                content += chunk
                # httpx's time-out starts anew with every byte.
                if time.monotonic() > deadline:
                    raise OutageError(_TOO_SLOW)
                if len(content) > MAX_ANSWER_BYTES:
                    raise OutageError("The model server's answer is too large", Retry.A_FEW_TIMES)
            return reply, bytes(content)

    def _check_status(self, code: int, content: bytes, wait_seconds: float) -> None:
        if code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            cause = "refused the key" if self._key else "wants a key"
            # OpenAI forbids probabilities for some models.
            kind = NotOfferedError if code == HTTPStatus.FORBIDDEN else OutageError
            raise kind(f"The model server {cause} (HTTP {code}): set {KEY_VARIABLE}", Retry.ON_REQUEST)
        if code == HTTPStatus.NOT_FOUND:
            raise NotOfferedError(
                "The server has no such model or path (HTTP 404): check the URL and its #model",
                Retry.ON_REQUEST,
            )
        if code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            raise OutageError(
                f"The model server is busy (HTTP {code}): {self._reason(content)}", wait_seconds=wait_seconds
            )
        if httpx.codes.is_server_error(code):
            raise ServerFaultError(
                f"The model server is not working (HTTP {code}): {self._reason(content)}",
                wait_seconds=wait_seconds,
            )
        if httpx.codes.is_redirect(code):
            raise OutageError(
                f"The model server redirects (HTTP {code}): give its final URL", Retry.ON_REQUEST
            )
        if not httpx.codes.is_success(code):
            raise ModelError(f"The model server refused the job (HTTP {code}): {self._reason(content)}")

    def _reason(self, content: bytes) -> str:
        try:
            answer = json.loads(content)
            error = answer.get("error", answer)
            reason = error if isinstance(error, str) else error["message"]
            # Servers may quote the request's headers.
            reason = reason.replace(self._key, "[key]") if self._key else reason
            return shorten(" ".join(reason.split()), 200)
        except (ValueError, LookupError, TypeError, AttributeError):
            return "it gave no reason"


def _transport(proxy: str | None) -> httpx.HTTPTransport:
    """No message repeats the proxy's URL: it may hold a password."""
    try:
        return httpx.HTTPTransport(proxy=proxy)
    except ImportError:
        raise OutageError("A SOCKS proxy needs socksio: pip install socksio", Retry.ON_REQUEST) from None
    except (ValueError, httpx.InvalidURL):
        message = "Cannot use the proxy: give an http, https or socks5 URL, or set NO_PROXY"
        raise OutageError(message, Retry.ON_REQUEST) from None


def _wait_asked_for(retry_after: str) -> float:
    """The header holds seconds or a date."""
    seconds = 0.0
    with suppress(ValueError, OverflowError):
        date = email.utils.parsedate_tz(retry_after)
        seconds = email.utils.mktime_tz(date) - time.time() if date else float(retry_after)
    return min(seconds, LONGEST_WAIT_SECONDS) if seconds > 0 else 0
