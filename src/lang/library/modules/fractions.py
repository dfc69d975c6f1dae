from math import gcd


# An int has a numerator and a denominator too.
class Fraction(Value):
    numerator: int
    denominator: int

    @staticmethod
    def __new__(numerator=0, denominator=None):
        if denominator is not None:
            return _reduced(numerator.numerator * denominator.denominator, numerator.denominator * denominator.numerator)
        if isinstance(numerator, str):
            return _parsed(numerator.strip().lower())
        return _exactly(numerator)

    def __add__(self, other):
        if isinstance(other, float):
            return float(self) + other
        top = self.numerator * other.denominator + other.numerator * self.denominator
        return _reduced(top, self.denominator * other.denominator)

    def __radd__(self, other):
        return self + other

    def __sub__(self, other):
        return self + -other

    def __rsub__(self, other):
        return -self + other

    def __mul__(self, other):
        if isinstance(other, float):
            return float(self) * other
        return _reduced(self.numerator * other.numerator, self.denominator * other.denominator)

    def __rmul__(self, other):
        return self * other

    def __truediv__(self, other):
        return float(self) / other if isinstance(other, float) else Fraction(self, other)

    def __rtruediv__(self, other):
        return other / float(self) if isinstance(other, float) else Fraction(other, self)

    def __floordiv__(self, other) -> int:
        return self.numerator * other.denominator // (self.denominator * other.numerator)

    def __rfloordiv__(self, other) -> int:
        return other.numerator * self.denominator // (other.denominator * self.numerator)

    def __mod__(self, other):
        return self - self // other * other

    def __pow__(self, exponent):
        if isinstance(exponent, float):
            return float(self) ** exponent
        power = Fraction._make(self.numerator ** abs(exponent), self.denominator ** abs(exponent))
        return power if exponent >= 0 else Fraction(1, power)

    def __neg__(self):
        return Fraction._make(-self.numerator, self.denominator)

    def __abs__(self):
        return Fraction._make(abs(self.numerator), self.denominator)

    def __eq__(self, other) -> bool:
        return _order(self, other) == 0 if isinstance(other, (Fraction, int, float)) else False

    def __lt__(self, other) -> bool:
        return _order(self, other) < 0

    def __le__(self, other) -> bool:
        return _order(self, other) <= 0

    def __gt__(self, other) -> bool:
        return _order(self, other) > 0

    def __ge__(self, other) -> bool:
        return _order(self, other) >= 0

    def __hash__(self) -> int:
        prime = 2 ** 61 - 1
        rest = abs(self.numerator) * pow(self.denominator, -1, prime) % prime if self.denominator % prime else 314159
        return rest if self.numerator >= 0 else -2 if rest == 1 else -rest

    def __bool__(self) -> bool:
        return self.numerator != 0

    def __float__(self) -> float:
        return self.numerator / self.denominator

    def __int__(self) -> int:
        return self.__floor__() if self.numerator >= 0 else self.__ceil__()

    def __trunc__(self) -> int:
        return int(self)

    def __floor__(self) -> int:
        return self.numerator // self.denominator

    def __ceil__(self) -> int:
        return -(-self.numerator // self.denominator)

    def __round__(self) -> int:
        whole, rest = divmod(self.numerator, self.denominator)
        return whole + int(2 * rest + whole % 2 > self.denominator)

    def __str__(self) -> str:
        return f"{self.numerator}" if self.denominator == 1 else f"{self.numerator}/{self.denominator}"

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"

    def as_integer_ratio(self):
        return self.numerator, self.denominator


def _reduced(top: int, bottom: int):
    if bottom == 0:
        raise ZeroDivisionError("the denominator is zero")
    common = gcd(top, bottom) if bottom > 0 else -gcd(top, bottom)
    return Fraction._make(top // common, bottom // common)


def _exactly(number):
    if isinstance(number, float):
        rest = float(number)
        if rest - rest != 0:
            raise OverflowError("the number is not finite")
        bottom = 1
        while not rest.is_integer():
            rest *= 2
            bottom *= 2
        return Fraction._make(int(rest), bottom)
    return Fraction._make(number.numerator, number.denominator)


def _parsed(text: str):
    if "/" in text:
        top, _, bottom = text.partition("/")
        return _reduced(int(top), int(bottom))
    digits, _, exponent = text.partition("e")
    whole, _, decimals = digits.partition(".")
    power = int(exponent or "0") - len(decimals)
    return _reduced(int(whole + decimals) * 10 ** max(power, 0), 10 ** max(-power, 0))


# Has the sign of the difference.
def _order(fraction, other) -> int:
    if isinstance(other, float) and other - other != 0:
        return -1 if other > 0 else 1
    exact = _exactly(other)
    return fraction.numerator * exact.denominator - exact.numerator * fraction.denominator
