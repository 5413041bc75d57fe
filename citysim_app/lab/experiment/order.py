"""One run to be done, as plain data that can be sent to another process or computer."""

from dataclasses import dataclass

from citysim_app.lab.experiment.start import Start


@dataclass(frozen=True)
class Order:
    key: str  # a digest of everything that can change its outcome
    arm: str
    start: Start
    sources: tuple[str, ...]  # as they were when the key was made
    seed: int
    minutes: int
    model: str
    weights: str  # the model file's SHA-256, if it has one
    code: str
    # The files of a scenario in Python, the script first: name and text.
    script: tuple[tuple[str, str], ...] = ()
    real_people: bool = False  # as those of a people file are, and a saved world's may be
    threads: int = 1
    source: str = ""  # which, for a server, tells its models apart
    voice: str | None = None
    voice_identity: str = ""  # its weights, or its source

    @property
    def name(self) -> str:
        return f"{self.arm}, seed {self.seed}"
