"""What a pickle keeps of an answer's map."""

import math
import zlib
from typing import Any

import numpy as np
from numpy.typing import NDArray

from landbridge._native import Answer as NativeAnswer


def marked(grid: NDArray[Any]) -> NDArray[np.bool_]:
    """The cells of a saved grid that have a cost, or else a number other than 0."""
    mask: NDArray[np.bool_] = np.isfinite(grid) if grid.dtype.kind == "f" else grid != 0
    return mask


class Snapshot:
    """An answer's mask, features, words and plot, compressed. Its methods stand in for those of a native answer."""

    def __init__(self, native: NativeAnswer, mask: NDArray[np.bool_]) -> None:
        self._shape, self._mask = mask.shape, zlib.compress(np.packbits(mask).tobytes(), 1)
        self._summary, self._plot = native.summary(), native.plot()
        self._features: bytes | ValueError
        try:
            self._features = zlib.compress(native.features(), 1)
        except ValueError as error:
            self._features = error.with_traceback(None)

    def mask(self) -> NDArray[np.bool_]:
        """The answer's cells."""
        bits = np.frombuffer(zlib.decompress(self._mask), np.uint8)
        return np.unpackbits(bits, count=math.prod(self._shape)).view(bool).reshape(self._shape)

    def features(self) -> bytes:
        """GeoJSON, or the error that the answer gave for it."""
        if isinstance(self._features, ValueError):
            raise ValueError(*self._features.args)
        return zlib.decompress(self._features)

    def summary(self) -> str:
        """What the command prints."""
        return self._summary

    def plot(self) -> tuple[bytes, dict[str, Any]]:
        """The map as a PNG file, and what a plot sets around it."""
        return self._plot

    def png(self) -> bytes:
        """The map alone."""
        return self._plot[0]
