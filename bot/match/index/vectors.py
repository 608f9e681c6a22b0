"""The embeddings of an index's rows, and how near each is to another."""

import numpy as np
from numpy.typing import NDArray

MOST_EXACT = 4096  # Rows. Widening all of 100,000 would take longer than the rest of a search.


class Vectors:
    """A row that was given none has a norm of zero."""

    def __init__(self, capacity: int, dimensions: int) -> None:
        self._values = np.zeros((capacity, dimensions), np.int8)
        self._norms = np.zeros(capacity, np.float32)
        self._signs = np.zeros((-(-dimensions // 64), capacity), np.uint64)

    def put(self, row: int, vector: bytes) -> None:
        self._values[row] = values = np.frombuffer(vector, np.int8)
        wide = values.astype(np.float32)
        self._norms[row] = wide.dot(wide) ** 0.5
        self._signs[:, row] = self._signs_of(values)

    def moved(self, rows: NDArray[np.intp], capacity: int) -> "Vectors":
        """With `rows` at the top."""
        moved = Vectors(capacity, self._values.shape[1])
        moved._values[: len(rows)] = self._values[rows]
        moved._norms[: len(rows)] = self._norms[rows]
        moved._signs[:, : len(rows)] = self._signs[:, rows]
        return moved

    def cosines(self, vector: bytes, lead: NDArray[np.float64]) -> NDArray[np.float32]:
        """For the first `len(lead)` rows; NaN for one without a vector.

        In a large index they are estimated from the signs that agree, and are exact only for the
        rows that are nearest once `lead` is added.
        """
        query, count = np.frombuffer(vector, np.int8), len(lead)
        cosines, rows = np.zeros(count, np.float32), np.arange(count)
        if count > MOST_EXACT:
            signs = zip(self._signs[:, :count], self._signs_of(query), strict=True)
            differing = sum(np.bitwise_count(all_ ^ ours).astype(np.uint16) for all_, ours in signs)
            cosines = np.cos(np.float32(np.pi / len(query)) * differing)
            rows = np.argpartition(-(cosines + lead), MOST_EXACT)[:MOST_EXACT]
        unit = query.astype(np.float32) / np.float32(np.linalg.norm(query) or 1)
        cosines[rows] = self._values[rows].astype(np.float32) @ unit / self._norms[rows].clip(1e-9)
        cosines[self._norms[:count] == 0] = np.nan
        return cosines

    def _signs_of(self, values: NDArray[np.int8]) -> NDArray[np.uint64]:
        packed = np.packbits(values > 0).tobytes()
        return np.frombuffer(packed.ljust(8 * len(self._signs), b"\0"), np.uint64)
