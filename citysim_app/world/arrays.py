"""The array type and the compiler settings that the whole simulation shares."""

from typing import Any

import numba
from numpy.typing import NDArray

Array = NDArray[Any]

NOBODY = NOWHERE = NOTHING = -1
NEVER = 2**31 - 1

# Bounds are checked because the arrays may come from someone else's save.
kernel = numba.njit(cache=True, nogil=True, boundscheck=True)
