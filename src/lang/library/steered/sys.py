# What `sys` has besides, for a generator: its one argument is its seed.
_seed = -1


class _Arguments(Value):
    def _items(self):
        global _seed
        if _seed < 0:
            _seed = choose(2, 0, 2**31 - 1)
        return ["main.py", str(_seed)]

    def __len__(self) -> int:
        return 2

    def __getitem__(self, at: int) -> str:
        return self._items()[at]

    def __getslice__(self, start, stop, step):
        return self._items()[start:stop:step]

    def __iter__(self):
        yield from self._items()


argv = _Arguments()
