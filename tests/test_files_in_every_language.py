"""Sample forces, and what is wrong with a file, are in the reader's language."""

import re

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.http import QueryDict
from django.utils import translation
from django.utils.datastructures import MultiValueDict

from battles.editor.steps import Editor
from battles.hexes.packs import read_pack
from battles.library.samples import sample_forces
from battles.rosters.reading import read_roster
from battles.rosters.writing import write_csv
from campaign.maps.errors import MapError
from campaign.maps.mapfile import read_map
from rulesets.urban_war.special_rules import read_tag
from supplyline.refusal import Refused

ENGLISH = re.compile(r"\b(the|is|not|must|should|be|of|cannot|valid|Input|Line|Name|Wounds)\b")
in_each_language = pytest.mark.parametrize("language", ["fr", "ja"])


@in_each_language
def test_a_sample_force_is_translated_keeps_its_rules_and_reads_back(language):
    english = sample_forces()
    with translation.override(language):
        translated = sample_forces()
    for key, roster in translated.items():
        assert read_roster(write_csv(roster)).roster.models == roster.models
        for model, original in zip(roster.models, english[key].models, strict=True):
            assert model.name != original.name
            assert model.points == original.points
            assert list(map(read_tag, model.rules)) == list(map(read_tag, original.rules))


@in_each_language
@pytest.mark.parametrize(
    "content",
    [
        b"Nom,Points,Wounds\nA,10,x",
        b"Points,Calibre\n10,1",
        b"Nom,Points\nA,x",
        b'<?xml version="1.0"?><roster><forces>',
        b'{"roster": ',
        b"PK\x03\x04broken",
    ],
)
def test_a_lists_fault(language, content):
    editor, files = Editor(), MultiValueDict({"file": [SimpleUploadedFile("list", content)]})
    with translation.override(language):
        editor.submit(QueryDict("action=preview"), files)
    assert editor.error
    assert not ENGLISH.search(editor.error)


@in_each_language
@pytest.mark.parametrize(
    "content",
    [b"{", b"<kml/>", b"[]", b'{"format": "supplyline-map", "version": 1, "chart": 3}', b"\xff{"],
)
def test_a_maps_fault(language, content):
    with translation.override(language):
        with pytest.raises(MapError) as fault:
            read_map(content)
        assert not ENGLISH.search(fault.value.worded(translation.gettext))


@in_each_language
@pytest.mark.parametrize("content", [b"{", b"[]", b'{"game": "walkers", "units": 3, "x": 1}'])
def test_a_packs_fault(language, content):
    with translation.override(language), pytest.raises(Refused) as fault:
        read_pack(SimpleUploadedFile("pack", content))
    assert not ENGLISH.search(str(fault.value))
