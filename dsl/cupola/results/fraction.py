"""An exact chance can have more digits than Python will print unasked."""

from fractions import Fraction

from cupola.diagnostics.headroom import headroom


class LongFraction(Fraction):
    __slots__ = ()

    @headroom
    def __str__(self) -> str:
        return super().__str__()

    @headroom
    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"

    @headroom
    def __format__(self, specification: str) -> str:
        return super().__format__(specification)
