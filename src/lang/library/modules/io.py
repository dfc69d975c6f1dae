class IOBase:
    def __iter__(self):
        while line := self.readline():
            yield line

    def readlines(self):
        return [line for line in self]


class StringIO(IOBase):
    def __init__(self, text: str = ""):
        self.text = text + ""
        self.at = 0

    def getvalue(self) -> str:
        return self.text

    def tell(self) -> int:
        return self.at

    def seek(self, offset: int, whence: int = 0) -> int:
        self.at = offset + (0 if whence == 0 else self.at if whence == 1 else len(self.text))
        assert 0 <= self.at <= len(self.text), "the position is outside the stream"
        return self.at

    def truncate(self, size: int) -> int:
        self.text = self.text[:size]
        return size

    def write(self, text: str) -> int:
        assert self.at <= len(self.text), "the position is outside the stream"
        if self.at == len(self.text):
            self.text += text
        else:
            self.text = self.text[:self.at] + text + self.text[self.at + len(text):]
        self.at += len(text)
        return len(text)

    def read(self, size: int = -1) -> str:
        text = self.text[self.at:] if size < 0 else self.text[self.at:self.at + size]
        self.at += len(text)
        return text

    def readline(self) -> str:
        end = self.text.find("\n", self.at)
        return self.read(-1 if end < 0 else end + 1 - self.at)

    def flush(self) -> None:
        pass


class BytesIO(IOBase):
    def __init__(self, data=b""):
        self.stream = StringIO(data.text)

    def getvalue(self):
        return bytes._make(self.stream.getvalue())

    def tell(self) -> int:
        return self.stream.tell()

    def seek(self, offset: int, whence: int = 0) -> int:
        return self.stream.seek(offset, whence)

    def truncate(self, size: int) -> int:
        return self.stream.truncate(size)

    def write(self, data) -> int:
        return self.stream.write(data.text)

    def read(self, size: int = -1):
        return bytes._make(self.stream.read(size))

    def readline(self):
        return bytes._make(self.stream.readline())
