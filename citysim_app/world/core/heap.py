"""A binary heap of whole numbers in an array. In compiled code it is several times as fast as `heapq`."""

from citysim_app.world.core.arrays import Array
from citysim_app.world.core.compiled import anywhere


@anywhere
def push(heap: Array, size: int, key: int) -> None:
    """`size` is what the heap has so far."""
    while size and heap[(size - 1) >> 1] > key:
        heap[size], size = heap[(size - 1) >> 1], (size - 1) >> 1
    heap[size] = key


@anywhere
def pop(heap: Array, size: int) -> int:
    """Takes out the least. `size` is what the heap is left with."""
    least, key, at = heap[0], heap[size], 0
    while 2 * at + 1 < size:
        child = 2 * at + 1
        child += (child + 1 < size) & (heap[child + 1] < heap[child])
        if key < heap[child]:
            break
        heap[at], at = heap[child], child
    heap[at] = key
    return least
