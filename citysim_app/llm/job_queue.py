"""The bounded priority queue of jobs that wait for the model. The service's lock guards it."""

import bisect
import itertools
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

from citysim_app.llm.jobs import Job


class Pending(Future[Any]):
    """An answer to come. Cancelling also ends a job that has begun, after its slice, with a ModelError."""

    so_far = ""  # What a local model has written.
    is_unwanted = False

    def cancel(self) -> bool:
        self.is_unwanted = True
        return super().cancel()


@dataclass(frozen=True, order=True)
class Ticket:
    """A submitted job. The smaller of two tickets is the more urgent."""

    priority: int
    number: int
    job: Job = field(compare=False)
    future: Pending = field(compare=False)


class JobQueue:
    def __init__(self, limit: int) -> None:
        self._limit = limit
        self._numbers = itertools.count()
        self._tickets: list[Ticket] = []

    def __len__(self) -> int:
        return len(self._tickets)

    @property
    def first(self) -> list[Ticket]:
        return self._tickets[:1]

    def add(self, job: Job, priority: int, future: Pending) -> Ticket | None:
        """Returns the ticket that no longer fits, which may be the new one."""
        bisect.insort(self._tickets, Ticket(priority, next(self._numbers), job, future))
        return self._tickets.pop() if len(self._tickets) > self._limit else None

    def take(self, *, ahead_of: Ticket | None = None) -> Ticket | None:
        if self._tickets and (ahead_of is None or self._tickets[0].priority < ahead_of.priority):
            return self._tickets.pop(0)
        return None

    def take_like(self, leader: Ticket, *, may_pass: bool) -> Ticket | None:
        """The next job of the leader's kind and priority; if `may_pass`, also from behind other kinds."""
        for place, ticket in enumerate(self._tickets if may_pass else self._tickets[:1]):
            if ticket.priority == leader.priority and type(ticket.job) is type(leader.job):
                return self._tickets.pop(place)
        return None

    def take_all(self) -> list[Ticket]:
        tickets, self._tickets = self._tickets, []
        return tickets

    def remove(self, future: Future[Any]) -> bool:
        before = len(self._tickets)
        self._tickets = [ticket for ticket in self._tickets if ticket.future is not future]
        return len(self._tickets) < before
