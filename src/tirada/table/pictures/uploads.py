"""Pictures that people upload. Each is decoded and written anew, so only its pixels are kept."""

import math
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BytesIO
from typing import Literal, NamedTuple

import pi_heif  # type: ignore[import-untyped]
from PIL import ExifTags, Image, ImageOps, ImageSequence, ImageStat

from tirada.errors import BadInput, Error, TooLarge
from tirada.table.campaigns.workers import Worker
from tirada.table.pictures.model import Backdrop, Picture

LARGEST_UPLOAD_MB = 30
MOST_MEGAPIXELS = 52  # a phone's "50" is up to 8,192 × 6,144
MOST_MEGAPIXELS_IN_WEBP = 20  # its decoder keeps four copies
MOST_FRAMES = 500  # an animation's, which share MOST_MEGAPIXELS_MOVING between them
MOST_MEGAPIXELS_MOVING = 200
PORTRAIT_SIDE = 320
PICTURE_SIDE = 2400
MAP_SIDE = 4096  # the most that every phone can draw
PREVIEW_SIDE = 1200
MEDIA_TYPE = "image/webp"

Use = Literal["post", "portrait", "map"]
_SIDES = {"post": PICTURE_SIDE, "portrait": PICTURE_SIDE, "map": MAP_SIDE}

_STORED_PIXELS_MOVING = 30 * 10**6  # a longer animation is stored smaller
LARGEST_STORED_MB = 10  # in Base64 it must fit in a record of a campaign file
_BAND_PIXELS = 2 * 10**6
_WORKER = Worker(megabytes=600, seconds=60)

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


class Encoded(NamedTuple):
    """The columns of a picture's row."""

    data: bytes
    preview: bytes | None
    backdrop: Backdrop


def encode(upload: bytes, campaign_id: str, use: Use = "post") -> Encoded:
    if len(upload) > LARGEST_UPLOAD_MB * 2**20:
        raise TooLarge("table.errors.picture_too_heavy", most=LARGEST_UPLOAD_MB)
    with _WORKER.turn(campaign_id):
        return _WORKER.run(_encode, upload, use)


def from_stored(webp: bytes, use: Use = "post") -> Encoded:
    """Refuses what `encode` could not have written."""
    with _opened(webp, "WEBP") as image:
        if max(image.size) > _SIDES[use] or (use == "map" and _frames(image) > 1):
            raise BadInput("table.errors.not_a_picture")
        small = image.convert("RGBA")
        for frame in ImageSequence.Iterator(image):
            frame.load()
        small.thumbnail((PREVIEW_SIDE, PREVIEW_SIDE))
        differs = _frames(image) > 1 or small.size != image.size
    return Encoded(webp, _webp([small]) if differs else None, _backdrop(small))


def describe(picture_id: str, webp: bytes, backdrop: Backdrop) -> Picture:
    """Decodes nothing."""
    with Image.open(BytesIO(webp), formats=["WEBP"]) as image:
        (width, height), animated = image.size, _frames(image) > 1
    return Picture(id=picture_id, width=width, height=height, animated=animated, backdrop=backdrop)


def _backdrop(image: Image.Image) -> Backdrop:
    """Light, unless what is drawn is so pale that it would vanish there."""
    ink = ImageStat.Stat(image.convert("L"), mask=image.getchannel("A"))
    return "dark" if ink.sum[0] > 200 * ink.count[0] and ink.stddev[0] < 40 else "light"


def _encode(upload: bytes, use: Use) -> Encoded:
    return from_stored(_reencode(upload, use), use)


def _reencode(upload: bytes, use: Use) -> bytes:
    with _opened(upload, "JPEG", "PNG", "WEBP", "GIF", "HEIF") as image:
        count = _frames(image) if use == "post" else 1
        scale = math.sqrt(_STORED_PIXELS_MOVING / (count * image.width * image.height))
        side = min(_SIDES[use], int(max(image.size) * scale))
        image.draft(None, (side, side))
        frames, durations = [], []
        for number in range(count):
            image.seek(number)
            _check_size(image, count)  # a GIF's frame may be larger than the one before
            frames.append(_upright(_shrunk(image, side), image))
            # Browsers show a GIF's frames of 10 ms or less for 100.
            durations.append(int(ms) if (ms := image.info.get("duration", 0)) > 10 else 100)
        if use == "portrait":
            frames = [ImageOps.fit(frames[0], (PORTRAIT_SIDE,) * 2, centering=(0.5, 0.3))]
        frames = [each.resize(frames[0].size) for each in frames] if count > 1 else frames
        written = _webp(frames, duration=durations, loop=image.info.get("loop", 1))
    if len(written) > LARGEST_STORED_MB * 2**20:
        raise (
            _too_long() if count > 1 else TooLarge("table.maps.too_grainy", most=LARGEST_STORED_MB)
        )
    return written


@contextmanager
def _opened(data: bytes, *formats: str) -> Iterator[Image.Image]:
    try:
        with Image.open(BytesIO(data), formats=formats) as image:
            _check_size(image, _frames(image))
            yield image
    except Image.DecompressionBombError:
        raise TooLarge("table.errors.picture_too_large", most=MOST_MEGAPIXELS) from None
    except (Error, MemoryError):
        raise
    except Exception:  # decoders complain in many ways
        raise BadInput("table.errors.not_a_picture") from None


def _frames(image: Image.Image) -> int:
    """The further images in a photo are previews and depth maps, not an animation."""
    return getattr(image, "n_frames", 1) if image.format in ("GIF", "WEBP", "PNG") else 1


def _check_size(image: Image.Image, frames: int) -> None:
    megapixels = image.width * image.height / 10**6
    most = MOST_MEGAPIXELS_IN_WEBP if image.format == "WEBP" or frames > 1 else MOST_MEGAPIXELS
    if megapixels > most:
        raise TooLarge("table.errors.picture_too_large", most=most)
    if frames > MOST_FRAMES or frames * megapixels > MOST_MEGAPIXELS_MOVING:
        raise _too_long()


def _too_long() -> TooLarge:
    return TooLarge(
        "table.limits.animation_too_long", frames=MOST_FRAMES, most=MOST_MEGAPIXELS_MOVING
    )


def _shrunk(image: Image.Image, side: int) -> Image.Image:
    """A band at a time, since converting or scaling the whole would copy it twice."""
    image.load()
    factor = max(1, max(image.size) // side)
    rows = factor * math.ceil(_BAND_PIXELS / image.width / factor)
    small = Image.new("RGBA", (math.ceil(image.width / factor), math.ceil(image.height / factor)))
    for top in range(0, image.height, rows):
        band = image.crop((0, top, image.width, min(top + rows, image.height)))
        small.paste(_rgba(band).reduce(factor), (0, top // factor))
    small.thumbnail((side, side))
    return small


def _rgba(image: Image.Image) -> Image.Image:
    if not image.mode.startswith("I"):
        return image.convert("RGBA")
    # Left alone, 16-bit greys are cut off at 255.
    deep, clear = image.convert("I"), image.info.get("transparency")
    grey = Image.frombytes("L", image.size, deep.tobytes("raw", "I;16B")[::2]).convert("RGBA")
    if clear is not None:
        grey.putalpha(deep.point([255 * (value != clear) for value in range(2**16)], "L"))
    return grey


def _upright(small: Image.Image, original: Image.Image) -> Image.Image:
    """Only the orientation is taken from the EXIF, whose other tags may be mistyped."""
    with suppress(Exception):  # and a picture whose EXIF can't be read is still a picture
        tag = ExifTags.Base.Orientation
        small.getexif()[tag] = original.getexif()[tag]
        ImageOps.exif_transpose(small, in_place=True)
    return small


def _webp(frames: list[Image.Image], **animation: object) -> bytes:
    written, (first, *rest) = BytesIO(), frames
    first.save(written, "WEBP", quality=82, save_all=bool(rest), append_images=rest, **animation)
    return written.getvalue()
