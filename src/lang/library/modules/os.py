import sys


class _Status(Value):
    st_size: int


def fstat(descriptor: int):
    assert descriptor == 0, "only the standard input has a size"
    return _Status(input_size())


def read(descriptor: int, size: int):
    assert descriptor == 0, "only the standard input can be read"
    assert not sys._has_read_text, "bytes are read after text, which CPython reads ahead"
    return bytes._make(sys._read_up_to(size) if input_size() > 0 else next_bytes(size))


def write(descriptor: int, data) -> int:
    assert descriptor == 1, "only the standard output can be written"
    assert unflushed() == 0 or not data, "bytes are written while text is unflushed"
    print(data.decode(), end="", flush=True)
    return len(data)
