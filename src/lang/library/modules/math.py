import math


def isinf(x: float) -> bool:
    return x in (math.inf, -math.inf)


def isnan(x: float) -> bool:
    return x != x


def isfinite(x: float) -> bool:
    return x - x == 0


def isclose(a: float, b: float, rel_tol: float = 1e-9, abs_tol: float = 0.0) -> bool:
    if float(a) == float(b) or isinf(a) or isinf(b):
        return float(a) == float(b)
    return abs(float(a) - float(b)) <= max(rel_tol * max(abs(float(a)), abs(float(b))), abs_tol)


def copysign(size: float, sign: float) -> float:
    return -math.fabs(size) if math.atan2(sign, -1.0) < 0 else math.fabs(size)


def modf(x: float):
    return math.fmod(x, 1.0), copysign(math.trunc(x), x)


def dist(p, q) -> float:
    assert len(p) == len(q) == 2, "`dist` takes points in the plane"
    return math.hypot(float(p[0]) - float(q[0]), float(p[1]) - float(q[1]))
