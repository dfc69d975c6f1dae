def time() -> float:
    return seconds()


def perf_counter() -> float:
    return seconds()


def monotonic() -> float:
    return seconds()
