"""Typed views of memory, for code in the subset. A record or an array is its address.

A record's annotations are its fields, one after another. A field that is itself a record or an array holds an address,
but the records of an array lie in it. A `float` has 32 bits, whose arithmetic gives the same result on every machine.
"""

from __future__ import annotations

from typing import Generic, TypeVar

from cupola.backend.wasm.library.words import instruction

T = TypeVar("T")

WIDTH = 32  # floats in a vector


class Record(int):
    """`Record(address)` only changes the type."""


class Array(int, Generic[T]):
    def __getitem__(self, index: int) -> T:
        instruction()

    def __setitem__(self, index: int, value: T) -> None:
        instruction()


class Vector:
    """Arithmetic goes float by float. No function takes or gives one."""

    def __add__(self, other: Vector | float) -> Vector:
        instruction()

    def __sub__(self, other: Vector | float) -> Vector:
        instruction()

    def __mul__(self, other: Vector | float) -> Vector:
        instruction()


def all_of(number: float) -> Vector:
    instruction()


def rectified(vector: Vector) -> Vector:
    """With 0 for whatever is below it."""
    instruction()


def where_positive(test: Vector, vector: Vector) -> Vector:
    """With 0 wherever `test` is not above it."""
    instruction()


def summed(vector: Vector) -> float:
    instruction()


def floats(stored: Vector) -> Array[float]:
    """Of a vector that is a field, or an item of an array."""
    instruction()


def square_root(number: float) -> float:
    instruction()


def bits_of(number: float) -> int:
    instruction()


def from_bits(bits: int) -> float:
    instruction()
