"""A level as a game might supply it."""


class Grid:
    """In the picture a digit or letter names a room, . is a corridor and # is solid."""

    def __init__(self, picture, monsters=()):
        rows = picture.split()
        self.marks = {(x, y): mark for y, row in enumerate(rows) for x, mark in enumerate(row) if mark != "#"}
        self.monsters = set(monsters)

    def walkable_tiles(self):
        return iter(self.marks)

    def room_at(self, tile):
        mark = self.marks[tile]
        return None if mark == "." else int(mark, 36)  # room 0 is falsy, and a room all the same

    def has_monster(self, tile):
        return tile in self.monsters
