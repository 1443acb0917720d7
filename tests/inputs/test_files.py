import codecs

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from balance.inputs.files import as_text

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
MARKS = {
    "utf-8": b"",
    "utf-8-sig": b"",
    "utf-16-le": codecs.BOM_UTF16_LE,
    "utf-16-be": codecs.BOM_UTF16_BE,
    "cp1252": b"",
}
WESTERN = [
    "café", "\u201cIt\u201d", "Wesker\u2019s", "Coup de Grâce", "ü", "ÄÖÜß", "€5", "½", "…",
    "™naïve", "¿qué?", "Bow",
]  # fmt: skip
LAYOUTS = st.sampled_from(["{}", 'name = "{}"\n', "name,cost\n{},80\n", "# coding: koi8-r\n{}"])


def saved(text, encoding):
    return MARKS[encoding] + text.encode(encoding)


@pytest.mark.parametrize("encoding", MARKS)
@pytest.mark.parametrize("text", WESTERN)
def test_a_file_of_one_word_is_read_rightly(text, encoding):
    assert as_text(saved(text, encoding)) == text


@SEEDED
@given(LAYOUTS, st.lists(st.sampled_from(WESTERN), min_size=1), st.sampled_from(list(MARKS)))
def test_western_text_is_the_same_in_every_encoding(layout, words, encoding):
    text = layout.format(" ".join(words))
    assert as_text(saved(text, encoding)) == text


@SEEDED
@given(
    LAYOUTS,
    st.text(st.characters(codec="utf-8", exclude_characters="\0\r\xa0\ufeff"), min_size=1),
    st.sampled_from([encoding for encoding in MARKS if encoding != "cp1252"]),
)
def test_unicode_is_never_taken_for_another_encoding(layout, characters, encoding):
    text = layout.format(characters)
    assert as_text(saved(text, encoding)) == text


@pytest.mark.parametrize(
    "data",
    [
        "games = 7".encode("utf-16-le"),
        "games = 7".encode("utf-16-be"),
        "games = 7".encode("utf-16")[:-1],
        'name = "ガン、カン"'.encode("shift-jis"),
        b"PK\x03\x04\x00\x00",
    ],
)
def test_other_bytes_are_refused_and_not_guessed_at(data):
    assert as_text(data) is None


def test_an_empty_file_is_empty_text():
    assert as_text(b"") == as_text(codecs.BOM_UTF8) == ""
