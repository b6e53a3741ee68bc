import pytest

from twixonomy.store.titles import category_title, page_title


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("taylor_Swift ", "Taylor Swift"),
        ("Beyonce\u0301", "Beyoncé"),
        ("Beyonc%C3%A9", "Beyoncé"),
        ("https://en.m.wikipedia.org/wiki/AC/DC#History", "AC/DC"),
        ("https://en.wikipedia.org/wiki/Forbes?wprov=sfla1", "Forbes"),
        ("https://en.wikipedia.org/wiki/Who%3F", "Who?"),
        ("https://en.wikipedia.org/w/index.php?title=AT%26T&oldid=1", "AT&T"),
        ("<http://dbpedia.org/resource/Guess_Who?>", "Guess Who?"),
        ("100% Pure", "100% Pure"),
        ("ß", "ß"),
        ("NA", "NA"),
    ],
)
def test_usual_spellings_give_the_shown_title(typed, title):
    assert page_title(typed) == title


@pytest.mark.parametrize(
    "typed",
    [
        "Category:rock_music",
        "category: Rock music",
        "https://de.wikipedia.org/wiki/Kategorie:Rock_music",
    ],
)
def test_a_category_loses_its_namespace(typed):
    assert category_title(typed) == "Rock music"
