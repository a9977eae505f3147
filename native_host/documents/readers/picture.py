"""Images: upright, no larger than models take, and drawn anew so that no metadata survives."""

import base64
from io import BytesIO

from PIL import Image, ImageOps

from native_host.documents.document import Document
from native_host.documents.readers.limits import MAX_PIXELS
from native_host.documents.readers.source import Source
from native_host.language import later, say

LONGEST_SIDE = 1568
_FORMATS = ("PNG", "JPEG", "GIF", "WEBP", "BMP", "TIFF", "AVIF")
# The limit below gives a better message than the library's own.
Image.MAX_IMAGE_PIXELS = None


def read(source: Source) -> Document:
    original = Image.open(BytesIO(source.data), formats=_FORMATS)
    if original.width * original.height > MAX_PIXELS:
        raise source.too_large(
            later("{name} has more than {limit} million pixels. Split it and try again."), MAX_PIXELS // 1_000_000
        )
    # A camera's MPO holds a preview as its second frame.
    has_more = original.format != "MPO" and getattr(original, "is_animated", False)
    original.draft(None, (LONGEST_SIDE, LONGEST_SIDE))
    picture: Image.Image = ImageOps.exif_transpose(original)
    if picture.mode.startswith("I;16"):
        # A plain conversion clips 16-bit grey to white.
        picture = picture.convert("I").point(lambda level: level / 257)
    picture = picture.convert("RGBA")
    picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
    canvas = Image.new("RGB", picture.size, "white")
    canvas.paste(picture, mask=picture)
    canvas.save(jpeg := BytesIO(), "JPEG", quality=88)
    notes = (say("Only the first frame or page of the image was read."),) if has_more else ()
    return Document("image", "", image=base64.b64encode(jpeg.getvalue()).decode(), notes=notes)
