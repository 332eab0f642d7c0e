"""Hypothesis strategies for random projects. They draw from few names, so that references and filters hit."""

from hypothesis import strategies as st

from spawnwright import Project

IDS = ("rat", "bat", "orc", "imp", "wolf", "lich", "ogre", "monk")
TAGS = ("beast", "undead", "holy", "elite")
ROLES = ("", "Brute", "Elite Brute", "Invoker", "Support")
ROOMS = ("lair", "event", "graveyard", "sanctum")
SHAPES = ("flat", "rise", "fall", "peak", "hill")

floors = st.integers(1, 10)
weights = st.sampled_from([1, 0, 0.25, 1.5, 7])
chances = st.sampled_from([0, 0.1, 0.5, 1])
shapes = st.sampled_from(SHAPES)
rooms = st.sampled_from(ROOMS)


def tag_lists(most=3):
    return st.lists(st.sampled_from(TAGS), max_size=most, unique=True)


def record(required=None, **optional):
    return st.fixed_dictionaries(required or {}, optional=optional)


def archetype_data(archetype_id):
    """Its range may be inside out, as in an unfinished design."""
    further = record(min_floor=floors, max_floor=st.none() | floors, weight=weights, shape=shapes)
    return record(
        {"id": st.just(archetype_id), "tags": tag_lists()},
        role=st.sampled_from(ROLES),
        tier=st.integers(1, 4),
        difficulty_level=st.integers(1, 110),
        spawn_min_floor=st.integers(1, 7),
        spawn_max_floor=st.none() | floors,
        spawn_weight=weights,
        spawn_shape=shapes,
        more_ranges=st.lists(further, max_size=2),
        spawn_conditions=record(required_room_tag=rooms, min_player_level=st.integers(1, 5)),
        wanderer_only=st.sampled_from([False, False, False, True]),
    )


def step_lists(ids=IDS, min_size=0):
    """The data of a spawn order, with nested repeats."""
    plain = st.one_of(
        record({"spawn": st.sampled_from(ids), "count": st.integers(1, 5)}),
        record({"pause": st.sampled_from([0, 0.25, 1.5, 4])}),
        record({"draw": st.integers(1, 3), "floor": floors}, required_tags=tag_lists(1), excluded_tags=tag_lists(1)),
    )

    def repeat_of(inner):
        return record({"repeat": st.integers(1, 3), "steps": st.lists(inner, max_size=3)})

    return st.lists(plain | repeat_of(plain | repeat_of(plain)), min_size=min_size, max_size=4)


@st.composite
def floor_project_data(draw):
    """A project of floors alone, as its file would hold it."""
    ids = IDS[: draw(st.integers(1, len(IDS)))]
    bonus = record({"room": rooms}, roles=st.lists(st.sampled_from(ROLES[1:]), max_size=2), tags=tag_lists(2))
    sections = record(
        floors=floors,
        room_bonuses=st.lists(bonus, max_size=4),
        out_of_depth=record({"chance": chances, "from_floor": floors, "max_deeper": st.integers(1, 3)}),
    )
    return {"format_version": 3, "archetypes": [draw(archetype_data(name)) for name in ids], **draw(sections)}


@st.composite
def project_data(draw):
    """A project with floors, packs and nights. It always loads, but may have problems."""
    data = draw(floor_project_data())
    ids = [archetype["id"] for archetype in data["archetypes"]]
    member = record({"archetype": st.sampled_from(ids)}, count=st.integers(0, 2), max_count=st.integers(2, 4))
    pack = record({"members": st.lists(member, max_size=3)}, weight=weights, preferred_room=rooms, min_floor=floors)
    group = record(
        {"steps": step_lists(ids)},
        delay=st.sampled_from([0, 0.3, 1]),
        pause=st.just(2),
        start=st.sampled_from([0, 1.5]),
        portal=st.integers(1, 4),
    )
    plan = st.dictionaries(st.sampled_from(ids), st.integers(0, 9), max_size=2)
    night = record({"groups": st.lists(group, min_size=1, max_size=2)}, bonus=st.just(20), plan=plan)
    packs = [each | {"id": f"pack_{index}"} for index, each in enumerate(draw(st.lists(pack, max_size=2)))]
    return data | {"packs": packs, "nights": draw(st.lists(night, max_size=2))}


def projects():
    return project_data().map(Project.from_data)


def pick_filters():
    """The keyword arguments of `floor_odds` and `choose_archetype_for_floor`."""
    return record(
        room=rooms,
        required_tags=tag_lists(1),
        excluded_tags=tag_lists(2),
        difficulty_range=st.tuples(st.integers(1, 55), st.integers(50, 100)),
        player_level=st.integers(0, 6),
    )
