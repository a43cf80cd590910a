"""The texts that the source asks to have translated. Run it to bring `fr.po` up to date."""

from babel.messages.catalog import Catalog
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po, write_po

from ecluse.language.reasons import sentences
from tests.servers import ROOT

FRENCH = ROOT / "ecluse/language/fr.po"
_METHODS = [("**.py", "python"), ("**.html", "jinja2")]


def wanted():
    catalog, options = Catalog(), {"**.html": {"silent": "false"}}
    for folder in ("api", "ecluse"):
        for _, _, text, _, context in extract_from_dir(ROOT / folder, _METHODS, options):
            catalog.add(text, context=context)
    for sentence in sentences().values():
        catalog.add(sentence)
    return catalog


def french():
    with FRENCH.open("rb") as file:
        return read_po(file)


def save(catalog):
    with FRENCH.open("wb") as file:
        write_po(file, catalog, width=0, sort_output=True, ignore_obsolete=True)


if __name__ == "__main__":
    catalog = french()
    catalog.update(wanted(), no_fuzzy_matching=True, update_creation_date=False)
    save(catalog)
