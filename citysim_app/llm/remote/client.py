"""HTTP to a model server: the key, time-outs, retries, and what each failure means."""

import json
import os
import time
from http import HTTPStatus
from typing import Any

import httpx

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.server_address import KEY_VARIABLE, ServerAddress
from citysim_app.llm.status import shorten

CONNECT_SECONDS = 5.0
# Ollama loads its model during the first request.
ANSWER_SECONDS = 60.0
RETRY_PAUSES_SECONDS: tuple[float, ...] = (0.25, 1.0)
MAX_ANSWER_BYTES = 32_000_000

_TOO_SLOW = "The model server does not answer in time"


class ServerFaultError(OutageError):
    """The server answered that it is broken or busy."""


class Client:
    def __init__(self, address: ServerAddress) -> None:
        self._key = os.environ.get(KEY_VARIABLE, "").strip()
        # httpx would quote a header that it cannot send.
        if not (self._key.isascii() and self._key.isprintable()):
            raise OutageError(f"{KEY_VARIABLE} holds characters that no key has", Retry.ON_REQUEST)
        authorization = {"Authorization": f"Bearer {self._key}"} if self._key else {}
        self._url = address.url
        self._http = httpx.Client(
            headers={"User-Agent": "citysim", "Accept-Encoding": "identity", **authorization},
            timeout=httpx.Timeout(ANSWER_SECONDS, connect=CONNECT_SECONDS),
            follow_redirects=False,
            # Given a transport, httpx ignores the proxy variables.
            transport=httpx.HTTPTransport() if address.is_loopback else None,
        )

    def ask(self, path: str, body: dict[str, Any] | None = None) -> Any:
        """Raises ModelError if the server refuses this request, OutageError if it would fail any."""
        for pause in RETRY_PAUSES_SECONDS:
            try:
                return self._ask_once(path, body)
            except OutageError as outage:
                if outage.retry is not Retry.ALWAYS:
                    raise
            time.sleep(pause)
        return self._ask_once(path, body)

    def _ask_once(self, path: str, body: dict[str, Any] | None) -> Any:
        try:
            code, content = self._exchange(path, body)
        except (httpx.ReadTimeout, httpx.WriteTimeout):
            raise OutageError(_TOO_SLOW) from None
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            if "CERTIFICATE_VERIFY_FAILED" in str(error):
                raise OutageError(
                    "The model server's certificate is not trusted: set SSL_CERT_FILE"
                ) from None
            raise OutageError("Cannot reach the model server; check that it is running") from None
        self._check_status(code, content)
        try:
            return json.loads(content)
        except ValueError:
            raise OutageError("The model server's answer is unreadable: check its URL") from None

    def _exchange(self, path: str, body: dict[str, Any] | None) -> tuple[int, bytes]:
        # Escaped to ASCII, because a prompt may hold a lone surrogate.
        data = None if body is None else json.dumps(body)
        headers = {"Content-Type": "application/json"} if data else {}
        deadline = time.monotonic() + ANSWER_SECONDS
        content = bytearray()
        method = "POST" if data else "GET"
        with self._http.stream(method, self._url + path, content=data, headers=headers) as reply:
            for chunk in reply.iter_bytes():
                content += chunk
                # httpx's time-out starts anew with every byte.
                if time.monotonic() > deadline:
                    raise OutageError(_TOO_SLOW)
                if len(content) > MAX_ANSWER_BYTES:
                    raise OutageError("The model server's answer is too large", Retry.A_FEW_TIMES)
            return reply.status_code, bytes(content)

    def _check_status(self, code: int, content: bytes) -> None:
        if code in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
            cause = "refused the key" if self._key else "wants a key"
            raise OutageError(f"The model server {cause} (HTTP {code}): set {KEY_VARIABLE}", Retry.ON_REQUEST)
        if code == HTTPStatus.NOT_FOUND:
            raise OutageError(
                "The server has no such model or path (HTTP 404): check the URL", Retry.ON_REQUEST
            )
        if code in (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.SERVICE_UNAVAILABLE):
            raise OutageError(f"The model server is busy (HTTP {code})")
        if httpx.codes.is_server_error(code):
            raise ServerFaultError(f"The model server is not working (HTTP {code})")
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
