"""Nothing that people read lacks its French."""

import re
from string import Formatter

from jinja2 import nodes

from ecluse.api.console.templating import templates
from tests.console import catalog

FIX = "run `python -m tests.console.catalog`, and fill in ecluse/language/fr.po"


def forms(text):
    return text if isinstance(text, tuple | list) else [text]


def marks(text):
    """Its placeholders and its tags."""
    return {part[1] for part in Formatter().parse(text)} - {None} | {*re.findall("<.*?>", text)}


def test_each_text_has_its_french_and_none_is_left_over():
    wanted, french = (
        {(one.context, forms(one.id)[0]): one for one in texts if one.id}
        for texts in (catalog.wanted(), catalog.french())
    )
    assert wanted.keys() ^ french.keys() == set(), FIX
    for message in french.values():
        for english, text in zip(forms(message.id), forms(message.string), strict=True):
            assert text and marks(text) == marks(english), (english, FIX)


def test_no_template_has_words_of_its_own():
    for name in templates.list_templates():
        tree = templates.parse(templates.loader.get_source(templates, name)[0])
        markup = " ".join(node.data for node in tree.find_all(nodes.TemplateData))
        labels = re.findall(r'(?:aria-label|title|alt)="([^"]*)"', markup)
        text = " ".join([re.sub(r"<[^>]*>|Écluse", "", markup), *labels])
        assert not re.findall(r"[^\W\d]+", text), name
