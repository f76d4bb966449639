"""Whatever a phone or a drawing program makes is stored as it looked."""

import struct
from io import BytesIO
from pathlib import Path

import pytest
from PIL import Image, ImageSequence

from tirada.errors import Error
from tirada.table.pictures import uploads

RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)
PHOTO = Path(__file__).parents[2] / "fixtures/pictures/red-left-blue-right-turned.heic"


def file_of(image, kind, **options):
    written = BytesIO()
    image.save(written, kind, **options)
    return written.getvalue()


def stored(upload, **options):
    return Image.open(BytesIO(uploads.encode(upload, "campaign", **options).data))


def near(image, place, colour):
    return image.convert("RGBA").getpixel(place)[: len(colour)] == pytest.approx(colour, abs=12)


def halves(size):
    image = Image.new("RGB", size, BLUE)
    image.paste(RED, (0, 0, size[0] // 2, size[1]))
    return image


def animation(kind, colours=(RED, GREEN, BLUE), size=(40, 30), **options):
    first, *rest = (Image.new("RGB", size, colour) for colour in colours)
    return file_of(first, kind, save_all=True, append_images=rest, **options)


def refusal(upload):
    with pytest.raises(Error) as caught:
        stored(upload)
    return caught.value.code


def test_a_phones_fifty_megapixels_are_taken():
    reader = stored(file_of(Image.new("L", (8160, 6144), 90), "JPEG"))
    assert reader.size == (2400, 1807) and near(reader, (800, 1200), (90, 90, 90))


def test_a_heic_is_taken_and_turned_once():
    reader = stored(PHOTO.read_bytes())
    assert reader.size == (64, 128)
    assert near(reader, (32, 10), RED) and near(reader, (32, 118), BLUE)


def test_a_large_picture_has_no_seams():
    reader = stored(file_of(halves((3301, 1903)), "PNG", compress_level=1))
    assert all(reader.getpixel((5, y))[0] > 240 for y in range(reader.height))
    assert reader.mode == "RGB" and near(reader, (1599, reader.height - 1), BLUE)


def test_a_mistyped_exif_tag_is_dropped_and_the_orientation_obeyed():
    turned = struct.pack("<HHIHH", 0x0112, 3, 1, 6, 0)
    resolution_as_text = struct.pack("<HHI4s", 0x011A, 2, 4, b"abc\0")
    exif = b"Exif\0\0II*\0" + struct.pack("<IH", 8, 2) + turned + resolution_as_text + bytes(4)
    reader = stored(file_of(halves((128, 64)), "JPEG", exif=exif))
    assert reader.size == (64, 128) and near(reader, (32, 10), RED)
    assert not reader.getexif()


def test_sixteen_bit_greys_stay_grey():
    deep = Image.new("I;16", (64, 32), 0x4000)
    deep.paste(Image.new("I;16", (32, 32), 0xC000))
    reader = stored(file_of(deep, "PNG"))
    assert near(reader, (8, 8), (192,) * 3) and near(reader, (56, 8), (64,) * 3)
    reader = stored(file_of(deep, "PNG", transparency=0x4000))
    assert [reader.getpixel((x, 8))[3] for x in (8, 56)] == [255, 0]


@pytest.mark.parametrize("kind", ["PNG", "GIF", "WEBP"])
def test_transparency_is_kept(kind):
    plan = Image.new("RGBA", (64, 32))
    plan.paste((*RED, 255), (0, 0, 32, 32))
    reader = stored(file_of(plan, kind))
    assert near(reader, (8, 8), (*RED, 255)) and reader.getpixel((56, 8))[3] == 0


@pytest.mark.parametrize("kind", ["GIF", "PNG", "WEBP"])
def test_an_animation_keeps_its_frames_and_its_pace(kind):
    reader = stored(animation(kind, duration=[50, 200, 70], loop=0))
    frames = [
        (each.convert("RGB"), each.info["duration"]) for each in ImageSequence.Iterator(reader)
    ]
    assert [duration for _, duration in frames] == [50, 200, 70] and reader.info["loop"] == 0
    for (frame, _), colour in zip(frames, (RED, GREEN, BLUE), strict=True):
        assert near(frame, (5, 5), colour)


def test_an_animation_has_a_still_and_a_portrait_never_moves():
    moving = uploads.encode(animation("GIF"), "campaign")
    still = moving.preview
    for reader in (Image.open(BytesIO(still)), stored(animation("GIF"), use="portrait")):
        assert reader.n_frames == 1 and near(reader, (5, 5), RED)
    assert uploads.from_stored(still).preview is None


def test_what_is_past_a_limit_is_refused_before_it_is_decoded(monkeypatch):
    flat_webp = file_of(Image.new("RGB", (1, 1)), "WEBP", lossless=True)
    huge_webp = flat_webp[:21] + struct.pack("<I", 7070 | 7070 << 14) + flat_webp[25:]
    huge_png = file_of(Image.new("1", (8000, 8000)), "PNG")
    endless = animation("GIF", [RED, BLUE] * 251, (2, 2))
    monkeypatch.setattr(uploads, "_shrunk", None)
    assert refusal(huge_webp) == refusal(huge_png) == "picture_too_large"
    assert refusal(endless) == "animation_too_long"
    assert refusal(bytes(30 * 2**20 + 1)) == "picture_too_heavy"


def test_a_cut_off_picture_is_not_a_picture():
    for whole in (PHOTO.read_bytes(), file_of(halves((99, 99)), "PNG"), animation("WEBP")):
        assert refusal(whole[: len(whole) * 2 // 3]) == "not_a_picture"
