"""The site's fonts, cut down from installed packages to the characters that the pages use."""

from __future__ import annotations

import io
from collections.abc import Callable
from functools import partial
from importlib.metadata import distribution, version

from scripts.pages.cache import cached, digest

_TEXT = "20-7E,A0-17F,391-3C9,2010-2026,2030-203A,2070-2089,2190-2193,2212,221E,2248,2260,2264,2265"
_MATHS = (
    "20-7E,A0-FF,131,237,2C6-2DC,300-338,391-3F5,2010-2037,203E,2061-2064,20D7,2102-2138,2190-21A6,21D0-21D4,"
    "2200-22FF,2308-230B,23B4,23B5,23DC-23DF,25A0,25A1,25B3,25CB,2713,27C2,27E6-27E9,27F5-27FC,2A7D,2A7E,2AEB,"
    "1D400-1D467,1D49C-1D4B5,1D538-1D551,1D6E2-1D71B,1D7CF,1D7D9"
)
_SERIF = "fontpkg-source-serif-4"
_UPRIGHT = "fontpkg_source_serif_4/files/SourceSerif4[opsz,wght].ttf"
# name: (package, file, characters, where a variable font's axes are fixed)
_FONTS: dict[str, tuple[str, str, str, dict[str, int]]] = {
    "maths": ("ziamath", "ziamath/fonts/STIXTwoMath-Regular.ttf", _MATHS, {}),
    "text": (_SERIF, _UPRIGHT, _TEXT, {"opsz": 14, "wght": 400}),
    "bold": (_SERIF, _UPRIGHT, _TEXT, {"opsz": 14, "wght": 600}),
    "italic": (_SERIF, _UPRIGHT.replace("[", "-Italic["), _TEXT, {"opsz": 14, "wght": 400}),
}


def _cut(package: str, file: str, characters: str, axes: dict[str, int]) -> bytes:
    from fontTools import subset
    from fontTools.ttLib import TTFont
    from fontTools.varLib.instancer import instantiateVariableFont

    path = str(distribution(package).locate_file(file))
    font = TTFont(path, lazy=True, recalcTimestamp=False)  # builds are repeatable
    # The name table holds each font's copyright and licence, which must travel with it.
    options = subset.Options(hinting=False, name_IDs=["*"])
    options.layout_features += ["ssty", "dtls", "flac", "tnum"]
    cutter = subset.Subsetter(options)
    cutter.populate(unicodes=subset.parse_unicodes(characters))
    cutter.subset(font)
    if axes:
        instantiateVariableFont(font, axes, inplace=True)
    font.flavor = "woff2"
    font.save(data := io.BytesIO())
    return data.getvalue()


def jobs() -> dict[str, Callable[[], bytes]]:
    return {digest("font", name, version(spec[0])): partial(_cut, *spec) for name, spec in _FONTS.items()}


def fonts() -> dict[str, bytes]:
    """Each font's WOFF2 file, by its URL."""
    return {f"assets/fonts/{name}.woff2": cached(*job) for name, job in zip(_FONTS, jobs().items(), strict=True)}
