# A thread runs to its end when it is started, on the program's own deep stack.
class Thread:
    def __init__(self, group=None, target=None, name=None, args=None):
        self.target = target
        self.args = args

    def start(self) -> None:
        try:
            _call(self.target, self.args)
        except SystemExit:
            pass

    def join(self) -> None:
        pass


def _call(target, args) -> None:
    if args is None:
        target()
    else:
        target(*args)


def stack_size(size: int) -> None:
    pass
