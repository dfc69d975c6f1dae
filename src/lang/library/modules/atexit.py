_handlers = []


def register(function):
    _handlers.append(function)
    return function


def _run() -> None:
    while _handlers:
        _handlers.pop()()
