def set_param(setting: str) -> None:
    pass
