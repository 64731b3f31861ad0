"""A photograph as a table of vectors, and back: each row holds one square block of pixels."""

from typing import Any

import numpy as np

from course_lib.arrays import Array

BITS_PER_NUMBER = 8
TRAINING_BLOCKS = 8400


def cropped(photo: Array, side: int) -> Array:
    """The photograph without the edge pixels that fill no whole block."""
    return photo[: len(photo) // side * side, : photo.shape[1] // side * side]


def to_blocks(photo: Array, side: int = 1) -> Array:
    """A row of side × side × 3 numbers for each block, in reading order.

    >>> to_blocks(np.zeros((5, 6, 3)), 2).shape
    (6, 12)
    """
    whole = cropped(photo, side)
    blocks = whole.reshape(len(whole) // side, side, -1, side, 3).swapaxes(1, 2)
    return np.ascontiguousarray(blocks.reshape(-1, side * side * 3), dtype=float)


def from_blocks(blocks: Array, height: int, side: int = 1) -> Array:
    """The picture that these blocks tile, for a photograph of this height."""
    rows = height // side
    picture = blocks.reshape(rows, -1, side, side, 3).swapaxes(1, 2).reshape(rows * side, -1, 3)
    return picture.round().clip(0, 255).astype(np.uint8)


def training_blocks(blocks: Array) -> Array:
    """Evenly spaced blocks, enough to learn a codebook from."""
    return blocks[:: -(-len(blocks) // TRAINING_BLOCKS)]


def file_bits(n_blocks: int, codebook: Any) -> tuple[int, int]:
    """The bits that the codes take, and the bits that the codebook takes."""
    return n_blocks * (len(codebook) - 1).bit_length(), np.size(codebook) * BITS_PER_NUMBER
