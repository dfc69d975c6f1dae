# In CPython each layer of a stream has a buffer of its own. Here they share one, so a program stops
# where it could tell.
_has_read_text = False
_unflushed_bytes = 0


def _read_text_line() -> str:
    global _has_read_text
    _has_read_text = True
    return next_line()


def _read_up_to(size: int) -> str:
    text = ""
    while size < 0 or len(text) < size:
        more = next_bytes(65536 if size < 0 else size - len(text))
        if not more:
            break
        text += more
    return text


class _BinaryInput(Value):
    def readline(self):
        assert not _has_read_text, "bytes are read after text, which CPython reads ahead"
        return bytes(next_line(), "ascii")

    def read(self, size: int = -1):
        assert not _has_read_text, "bytes are read after text, which CPython reads ahead"
        return bytes._make(_read_up_to(size))

    def readlines(self):
        return [line for line in self]

    def __iter__(self):
        while line := self.readline():
            yield line

    def __next__(self):
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass


class _TextInput(Value):
    def readline(self) -> str:
        return _read_text_line()

    def read(self, size: object = None) -> str:
        if size is not None:
            return _read_up_to(size)
        text = ""
        while line := self.readline():
            text += line
        return text

    def readlines(self):
        return [line for line in self]

    def __iter__(self):
        while line := self.readline():
            yield line

    def __next__(self) -> str:
        line = self.readline()
        if not line:
            raise StopIteration
        return line

    @property
    def buffer(self):
        return _BinaryInput()

    @property
    def mode(self) -> str:
        return "r"

    def fileno(self) -> int:
        return 0

    def close(self) -> None:
        pass


# What `open(0)` gives. Unlike `stdin`, it turns every line end into "\n".
class _OpenedInput(_TextInput, Value):
    def readline(self) -> str:
        assert not _has_read_text, "the input is opened after some is read, which CPython reads ahead"
        line = next_line()
        if "\r" in line:
            line = line.replace("\r\n", "\n")
            assert "\r" not in line, "a line ends in a lone carriage return"
        return line


class _BinaryOutput(Value):
    def write(self, data) -> int:
        global _unflushed_bytes
        assert unflushed() in (0, _unflushed_bytes), "bytes are written while text is unflushed"
        print(data.decode(), end="")
        _unflushed_bytes = unflushed()
        return len(data)

    def flush(self) -> None:
        flush_output()


class _TextOutput(Value):
    def write(self, text: str) -> int:
        print(text + "", end="")
        return len(text)

    def writelines(self, lines) -> None:
        for line in lines:
            self.write(line)

    def flush(self) -> None:
        flush_output()

    @property
    def buffer(self):
        return _BinaryOutput()

    @property
    def mode(self) -> str:
        return "w"

    def fileno(self) -> int:
        return 1


class _ErrorOutput(Value):
    def write(self, text: str) -> int:
        write_error(text)
        return len(text)

    def flush(self) -> None:
        pass


stdin = _TextInput()
stdout = _TextOutput()
stderr = _ErrorOutput()
__stdin__ = _TextInput()
__stdout__ = _TextOutput()


def exit(status=None) -> None:
    raise SystemExit(status)
