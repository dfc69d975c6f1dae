# Raising again, and raising from a handler.
def parse(text):
    try:
        return int(text)
    except ValueError:
        if text:
            raise
        raise KeyError(text)
    finally:
        print("parsed", len(text))

for text in (str(n), "x", ""):
    try:
        try:
            assert parse(text) > 3
        except LookupError:
            print("empty")
    except AssertionError:
        print("small")
    except Exception:
        print("bad")
