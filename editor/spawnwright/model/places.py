"""The parts of a place, such as `("nights", 1, "groups", 0)`."""

from spawnwright.model.record import Place


def section_of(place: Place) -> str:
    """The field of the project in which it lies: "nights"."""
    return str(place[0])


def record_of(place: Place) -> Place:
    """The record of its section in which it lies: `("nights", 1)`."""
    return place[:2]


def holder_of(place: Place) -> Place:
    """The list or record that holds it: `("nights", 1, "groups")`."""
    return place[:-1]


def key_of(place: Place) -> str | int:
    """Its index or field name in its holder."""
    return place[-1]


def position_of(place: Place) -> int:
    """Its index, where its holder is a list."""
    return int(key_of(place))


def place_after(place: Place) -> Place:
    """The next in its list, whether or not anything is there."""
    return (*holder_of(place), position_of(place) + 1)
