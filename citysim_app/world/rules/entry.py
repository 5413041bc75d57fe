"""What the rows of every catalogue share."""

from pydantic import BaseModel, ConfigDict


class Fixed(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Entry(Fixed):
    key: str
