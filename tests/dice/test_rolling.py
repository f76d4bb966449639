import pytest

import tirada


def test_dropped_dice_are_listed_and_marked():
    rolled = tirada.roll("-(4d6kh3+1)*d66", dice=[2, 5, 2, 6, 1, 3])
    assert rolled.faces == (2, 5, 2, 6, 1, 3)
    assert rolled.kept == (True, True, False, True, True, True)


def test_a_seed_repeats_the_roll():
    assert tirada.roll("20d100", 7) == tirada.roll("20d100", seed=7) != tirada.roll("20d100", 8)


def test_without_a_seed_every_face_comes_up():
    assert set(tirada.roll("1000d6").faces) == {1, 2, 3, 4, 5, 6}


@pytest.mark.parametrize(
    ("choice", "code"),
    [
        ({"dice": [3]}, "too_few_faces"),
        ({"dice": [3, 3, 3]}, "too_many_faces"),
        ({"dice": [3, 0]}, "impossible_face"),
        ({"dice": "3,3"}, "bad_faces"),
        ({"dice": [3, 2.5]}, "bad_faces"),
        ({"dice": 3}, "bad_faces"),
        ({"seed": [1]}, "bad_seed"),
        ({"seed": 1, "dice": [3, 3]}, "seed_and_faces"),
    ],
)
def test_dice_that_cannot_be_used_are_refused(choice, code):
    with pytest.raises(tirada.Error) as refusal:
        tirada.roll("2d6", **choice)
    assert refusal.value.code == code
