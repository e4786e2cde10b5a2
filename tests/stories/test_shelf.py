import pytest

from herotable.engine.errors import Refusal
from herotable.stories.shelf import Shelf
from herotable.stories.story import parse_story, shipped
from tests.stories.reading_aloud import source


def titled(title, words="Once."):
    return parse_story(source(f":: Start\n{words}\n[[Won]]").replace("A test", title).encode())


def test_a_new_draft_replaces_the_old(tmp_path):
    shelf = Shelf(tmp_path / "stories")
    key = shelf.keep(titled("The Heist"))
    assert shelf.keep(titled("the heist!", "Twice.")) == key == shelf.titled("The Heist")
    assert [story.name for story in shelf.own().values()] == ["the heist!"]
    shelf.discard(key)
    assert shelf.stories() == shipped()


def test_any_title_stays_in_the_folder_under_a_name_of_its_own(tmp_path):
    shelf, titles = Shelf(tmp_path / "stories"), ["../../up", "CON", "物語", "冒険", "???", "!!!"]
    for title in titles:
        shelf.keep(titled(title))
    assert sorted(story.name for story in shelf.own().values()) == sorted(titles)
    assert [path.name for path in tmp_path.iterdir()] == ["stories"]


def test_our_own_stories_can_be_neither_replaced_nor_removed(tmp_path):
    with pytest.raises(Refusal, match="another StoryTitle"):
        Shelf(tmp_path).keep(titled("First Night"))
    with pytest.raises(Refusal, match="of your own"):
        Shelf(tmp_path).discard("first-night")


def test_a_spoiled_file_does_not_spoil_the_shelf(tmp_path):
    shelf = Shelf(tmp_path)
    (tmp_path / f"{shelf.keep(titled('One'))}.twee").write_bytes(b"\xff")
    key = shelf.keep(titled("Two"))
    assert list(shelf.own()) == [key]
