from itertools import combinations

from hypothesis import given
from hypothesis import strategies as st

from games.tables.state import Person
from lobby.matchmaking.grouping import Party, arrange, find_four, headcount, seats_for


def party(*ids, **fields):
    return Party(tuple(Person(each, str(each)) for each in ids), since=None, **fields)


def sides(group):
    seats = [person and person.id for person in arrange(group)]
    return {frozenset(seats[0::2]), frozenset(seats[1::2])}


@st.composite
def queues(draw):
    sizes = draw(st.lists(st.sampled_from([1, 1, 2]), max_size=8))
    blocks = draw(st.sets(st.frozensets(st.integers(0, 15), min_size=2, max_size=2), max_size=25))
    groups = [range(2 * place, 2 * place + size) for place, size in enumerate(sizes)]
    return [party(*ids, avoids=frozenset().union(*(two for two in blocks if two & set(ids)))) for ids in groups]


def can_share_a_table(group):
    return headcount(group) == 4 and all(one.gets_on_with(other.ids) for one, other in combinations(group, 2))


@given(queues())
def test_four_are_found_whenever_any_four_can_share_a_table_and_the_longest_waiting_go_first(waiting):
    possible = [group for size in (2, 3, 4) for group in combinations(waiting, size) if can_share_a_table(group)]
    found = find_four(waiting)
    if possible:
        assert tuple(found) == min(possible, key=lambda group: [waiting.index(each) for each in group])
    else:
        assert found is None


def test_the_strongest_partners_the_weakest():
    group = [party(each, strength=strength) for each, strength in enumerate([9, 7, -2, 1])]
    assert sides(group) == {frozenset({0, 2}), frozenset({1, 3})}
    assert sides(group[::-1]) == sides([group[0], group[2], group[1], group[3]]) == sides(group)


def test_friends_stay_partners_however_uneven_that_is():
    assert frozenset({1, 2}) in sides([party(0), party(1, 2, strength=30), party(3)])
    assert sides([party(1, 2)]) == {frozenset({1, 2}), frozenset({None})}


def test_two_strangers_each_get_a_bot_for_a_partner():
    assert sides([party(1), party(2)]) == {frozenset({1, None}), frozenset({2, None})}


def test_a_pair_takes_over_only_a_whole_side():
    assert seats_for(party(1, 2), [1, 2, 3]) == [1, 3]
    assert seats_for(party(1, 2), [2, 3]) is None
    assert seats_for(party(1), [2, 3]) == [2]
    assert seats_for(party(1), []) is None
