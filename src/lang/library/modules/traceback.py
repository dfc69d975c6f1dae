def print_exc() -> None:
    write_error("an exception was caught\n")
