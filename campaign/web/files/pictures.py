"""Any photo or scan, made into a small upright JPEG that says nothing of where it was taken."""

import struct
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from threading import Lock

import pi_heif
from django.core.exceptions import ValidationError
from PIL import ExifTags, Image, ImageCms, UnidentifiedImageError

MAX_MB = 20
# By the memory that each takes to decode. An ordinary JPEG is read at a fraction of its size.
MAX_MEGAPIXELS = {
    "JPEG": 80,
    "MPO": 80,
    "progressive": 26,
    "HEIF": 52,
    "AVIF": 26,
    "WEBP": 20,
    "PNG": 13,
    "GIF": 13,
}
SIDE = 1600
THUMBNAIL_SIDE = 480
FORMATS = ("JPEG", "PNG", "WEBP", "GIF", "AVIF", "HEIF")

ACCEPT = "image/*,.heic,.heif,.avif"  # Windows does not count the last three as images.
WHAT_IS_READ = (
    f"JPEG, PNG, WebP, HEIC, AVIF or GIF, up to {MAX_MB} MB. A PNG may have up to "
    f"{MAX_MEGAPIXELS['PNG']} megapixels."
)
_DAMAGED = "It is damaged or was cut short. Try sending it again."
_TURNS = {  # by EXIF's orientation
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}
Reshape = Callable[[Image.Image], Image.Image]
_one_at_a_time = Lock()  # so that a club night's uploads cannot fill a small server's memory

pi_heif.register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)


@dataclass(frozen=True)
class Picture:
    jpeg: bytes
    thumbnail: bytes
    width: int
    height: int


def check_bytes(size: int) -> None:
    if size > MAX_MB * 2**20:
        raise ValidationError(f"It is over {MAX_MB} MB. Send a smaller copy.")


def read(data: bytes, side: int = SIDE, reshape: Reshape = lambda image: image) -> Picture:
    """`side` is the most pixels that its longer side keeps. `reshape` gets it small and upright."""
    check_bytes(len(data))
    try:
        with _one_at_a_time, Image.open(BytesIO(data), formats=FORMATS) as image:
            return _picture(image, data, side, reshape)
    except UnidentifiedImageError:
        unknown = "It is not a JPEG, HEIC, AVIF, PNG, WebP or GIF picture."
        raise ValidationError(_DAMAGED if _starts_like_a_picture(data) else unknown) from None
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _too_many_pixels(MAX_MEGAPIXELS["JPEG"]) from None
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError, struct.error):
        raise ValidationError(_DAMAGED) from None


def _starts_like_a_picture(data: bytes) -> bool:
    checks = (Image.OPEN[format][1] for format in FORMATS)
    return any(check(data[:16]) for check in checks if check)


def _too_many_pixels(most: int) -> ValidationError:
    return ValidationError(f"It has over {most} megapixels. Send a smaller copy.")


def _picture(image: Image.Image, data: bytes, side: int, reshape: Reshape) -> Picture:
    most = MAX_MEGAPIXELS["progressive" if image.info.get("progressive") else str(image.format)]
    if image.width * image.height > most * 10**6:
        raise _too_many_pixels(most)
    clean = _is_clean(image, data, side)
    upright = _upright(_shrink(image, side))
    flat = _flatten(reshape(upright))
    width, height = flat.size
    jpeg = data if clean and flat.size == upright.size else _jpeg(flat)
    flat.thumbnail((THUMBNAIL_SIDE, THUMBNAIL_SIDE))
    return Picture(jpeg, _jpeg(flat), width, height)


def _is_clean(image: Image.Image, data: bytes, side: int) -> bool:
    """Whether we made this JPEG. It is kept as it is, so that an import loses no quality."""
    segments = [(name, len(content)) for name, content in getattr(image, "applist", [])]
    return (
        image.mode == "RGB"
        and segments == [("APP0", 14)]
        and max(image.size) <= side
        and len(data) <= 2 * 2**20 * (side / SIDE) ** 2
        and data.find(b"\xff\xd9") == len(data) - 2
        and data.count(b"\xff\xda") == 1
    )


def _shrink(image: Image.Image, side: int) -> Image.Image:
    scale = min(1, side / max(image.size))
    image.draft(None, (max(1, int(image.width * scale)), max(1, int(image.height * scale))))
    if image.mode.startswith("I"):  # 16 bits of grey, which convert() would clip to white
        image = image.point(lambda value: value / 257).convert("L")
    elif image.mode in ("P", "1") or "transparency" in image.info:
        image = image.convert("RGBA")
    image.thumbnail((side, side), Image.Resampling.LANCZOS)
    return image


def _upright(image: Image.Image) -> Image.Image:
    """Turns the image upright. ImageOps.exif_transpose fails on the EXIF of some cameras."""
    image.load()  # so that damage to the picture is not taken for damage to its EXIF
    try:
        turn = _TURNS.get(image.getexif().get(ExifTags.Base.Orientation, 1))
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        turn = None
    return image if turn is None else image.transpose(turn)


def _flatten(image: Image.Image) -> Image.Image:
    """A new image in sRGB on a white ground, with none of the old one's metadata."""
    alpha = image.getchannel("A") if "A" in image.getbands() else None
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            srgb = ImageCms.createProfile("sRGB")
            image = (
                ImageCms.profileToProfile(image, BytesIO(profile), srgb, outputMode="RGB") or image
            )
    flat = Image.new("RGB", image.size, "white")
    flat.paste(image.convert("RGB"), mask=alpha)
    return flat


def _jpeg(image: Image.Image) -> bytes:
    out = BytesIO()
    image.save(out, "JPEG", quality=82, optimize=True)
    return out.getvalue()
