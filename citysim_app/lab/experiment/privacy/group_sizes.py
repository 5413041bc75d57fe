"""Which groups' figures can be shown side by side, with none for a few people to be worked out from them."""

import numpy as np

from citysim_app.world.core.arrays import Array

FEWEST = 5


class Groups:
    """Those for which one quantity has been shown. No sum or difference of them covers under FEWEST people.

    That holds for a total less its parts, and for groups that nearly coincide, such as the retired and the
    over-65s. The proof is FEWEST separate panels, each with as many people as there are groups and enough to
    tell all the groups apart. Any mix of groups then covers someone on every panel.
    """

    def __init__(self, population: int) -> None:
        self._groups: list[Array] = []
        self._panels: list[list[int]] = [[] for _ in range(FEWEST)]
        self._free = np.ones(population, bool)

    def _unexplained(self, members: Array, panel: list[int]) -> Array:
        """For whom the group differs from that mix of the others which equals it on the panel."""
        rest = members.astype(float)
        if panel:
            mix = np.linalg.solve(np.array([group[panel] for group in self._groups], float).T, rest[panel])
            for place in np.flatnonzero(np.abs(mix) > 1e-9):
                rest[self._groups[place]] -= mix[place]
        return np.abs(rest) > 1e-6

    def admit(self, members: Array) -> bool:
        """Whether that group, a mask by resident id, can be shown too. If so, it now counts as shown."""
        members, free, added = members[: len(self._free)], self._free.copy(), []
        if members.sum() < FEWEST:
            return False
        for panel in self._panels:
            if not (differs := self._unexplained(members, panel)).any():
                return True
            if not (differs & free).any():
                return False
            added.append(int((differs & free).argmax()))
            free[added[-1]] = False
        for panel, resident in zip(self._panels, added, strict=True):
            panel.append(resident)
        self._groups, self._free = [*self._groups, members], free
        return True
