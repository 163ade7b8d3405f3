from tests.building import bridge, dist  # noqa: F401
