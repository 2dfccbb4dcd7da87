import pytest

from games.codes import ALPHABET, new_id, new_secret


@pytest.mark.parametrize(("draw", "length"), [(new_id, 12), (new_secret, 16)])
def test_codes_never_repeat_and_every_place_takes_every_letter(draw, length):
    codes = {draw() for _ in range(2000)}
    assert len(codes) == 2000
    assert [set(place) for place in zip(*codes, strict=True)] == [set(ALPHABET)] * length
