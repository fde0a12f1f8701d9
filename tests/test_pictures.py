import struct
import subprocess
import sys
import zlib
from io import BytesIO

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from PIL import ExifTags, Image, ImageChops

from supplyline.pictures import clean_picture
from supplyline.refusal import Refused
from tests.encoding import encoded


def cleaned(content):
    return clean_picture(SimpleUploadedFile("any.jpg", content), 40)


def png_that_claims(side):
    real = encoded(Image.new("1", (1, 1)), "PNG")
    header = b"IHDR" + struct.pack(">II", side, side) + real[24:29]
    return real[:12] + header + struct.pack(">I", zlib.crc32(header)) + real[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "HEIF"])
def test_a_photo_comes_out_upright_and_small_with_no_metadata(kind):
    photo = Image.new("RGB", (80, 40), "white")
    photo.paste("black", (0, 0, 40, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: "my home"}
    content = encoded(photo, kind, exif=exif.tobytes(), comment="my home", xmp=b"my home")
    assert b"my home" in content
    result = cleaned(content + b"my home")
    picture = Image.open(BytesIO(result))
    assert (picture.format, picture.size, dict(picture.getexif())) == ("JPEG", (20, 40), {})
    assert picture.getpixel((10, 5))[0] < 20 < 235 < picture.getpixel((10, 35))[0]
    assert b"my home" not in result


@pytest.mark.parametrize(
    ("mode", "colour", "kind", "grey"),
    [
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("RGBA", (0, 0, 0, 0), "WEBP", 255),
        ("RGBA", (0, 0, 0, 0), "HEIF", 255),
        ("L", 90, "HEIF", 90),
        ("1", 1, "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("P", (90, 90, 90), "PNG", 90),
        ("I;16", 32768, "PNG", 128),
        ("CMYK", (0, 0, 0, 255), "JPEG", 0),
    ],
)
def test_each_way_to_store_colour_keeps_its_look(mode, colour, kind, grey):
    picture = Image.open(BytesIO(cleaned(encoded(Image.new(mode, (8, 8), colour), kind))))
    assert picture.getpixel((4, 4)) == pytest.approx((grey,) * 3, abs=2)


@pytest.mark.parametrize(
    ("content", "words"),
    [
        pytest.param(b"", "not a JPEG, PNG, WebP or HEIC", id="empty"),
        pytest.param(b"<svg/>", "not a JPEG, PNG, WebP or HEIC", id="svg"),
        pytest.param(encoded(Image.new("P", (2, 2)), "GIF"), "not a JPEG, PNG", id="gif"),
        pytest.param(b"\0\0\0\x18ftypheic" + bytes(20), "damaged", id="heic"),
        pytest.param(encoded(Image.effect_noise((64, 64), 90), "JPEG")[:900], "damaged", id="cut"),
        pytest.param(encoded(Image.effect_noise((64, 64), 90), "WEBP")[:900], "damaged", id="webp"),
        pytest.param(
            encoded(Image.effect_noise((64, 64), 90).convert("RGB"), "PNG")[:900],
            "damaged",
            id="png",
        ),
        pytest.param(encoded(Image.new("1", (30_001, 1)), "PNG"), "30,000 pixels", id="long"),
        pytest.param(png_that_claims(8000), "million pixels", id="vast"),
        pytest.param(png_that_claims(60000), "million pixels", id="bomb"),
        pytest.param(bytes(10 * 2**20 + 1), "larger than 10 MB", id="heavy"),
    ],
)
def test_a_refusal_names_its_cause(content, words):
    with pytest.raises(Refused, match=words):
        cleaned(content)


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
def test_strips_leave_no_seams(mode):
    noise = Image.effect_noise((1350, 1100), 90).convert(mode)
    result = clean_picture(SimpleUploadedFile("any.png", encoded(noise, "PNG")), 700)
    whole = encoded(noise.convert("RGB").resize((700, 570)), "JPEG", quality=85)
    difference = ImageChops.difference(Image.open(BytesIO(result)), Image.open(BytesIO(whole)))
    assert difference.getextrema()[0][1] < 12


@pytest.mark.parametrize("turn", range(1, 9))
@pytest.mark.parametrize("depth", ["RGB", "I;16"])
def test_a_phones_tiled_heic_looks_as_it_does_when_decoded_whole(turn, depth):
    across = Image.linear_gradient("L").resize((600, 340))
    down = Image.linear_gradient("L").rotate(90).resize(across.size)
    photo = Image.merge("RGB", (across, down, across))
    if depth != "RGB":
        photo = photo.convert("L").convert("I").point(lambda grey: grey * 256).convert(depth)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = turn
    tiled, whole = (encoded(photo, "HEIF", exif=exif.tobytes(), tile_size=n) for n in (256, 0))
    assert b"grid" in tiled
    results = (clean_picture(SimpleUploadedFile("a.heic", data), 150) for data in (tiled, whole))
    one, other = (Image.open(BytesIO(result)) for result in results)
    assert one.size == other.size == ((150, 85) if turn < 5 else (85, 150))
    assert ImageChops.difference(one, other).convert("L").getextrema()[1] < 16


def test_a_heic_with_no_picture_in_it_is_refused():
    sound = encoded(Image.new("RGB", (48, 32)), "HEIF")
    places = sound.index(b"ipma") + 15
    with pytest.raises(Refused, match="damaged"):
        cleaned(sound[:places] + b"\x81\x02\xfc-5J" + sound[places + 6 :])


def test_an_animation_gives_its_first_frame():
    black, white = (Image.new("RGB", (80, 80), colour) for colour in ("black", "white"))
    picture = Image.open(BytesIO(cleaned(encoded(black, "WEBP", append_images=[white]))))
    assert picture.getpixel((20, 20))[0] < 10


def test_a_way_of_saving_that_takes_more_memory_has_a_lower_limit():
    small = encoded(Image.new("RGB", (8, 8)), "JPEG", progressive=True, subsampling=0)
    size = small.index(b"\xff\xc2") + 5
    with pytest.raises(Refused, match="more than 27 million pixels"):
        cleaned(small[:size] + struct.pack(">HH", 6120, 8160) + small[size + 4 :])


FOUR_AT_ONCE = """
import re, sys
from concurrent.futures import ThreadPoolExecutor
from django.conf import settings
from django.core.files import File
from supplyline.pictures import clean_picture
settings.configure(UPLOAD_LIMIT=10 * 2**20)
with ThreadPoolExecutor(4) as pool:
    list(pool.map(lambda _: clean_picture(File(open(sys.argv[1], "rb")), 2000), range(4)))
print(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1])
"""


@pytest.mark.once
@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_four_photos_of_50_megapixels_at_once_take_little_memory(kind, tmp_path):
    Image.new("RGB", (8160, 6120), "tan").save(tmp_path / "photo", kind, method=0)
    command = [sys.executable, "-c", FOUR_AT_ONCE, tmp_path / "photo"]
    assert int(subprocess.run(command, capture_output=True, check=True).stdout) < 160_000  # kB
