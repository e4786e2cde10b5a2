"""From bytes to an XML tree, or to the reason why the file is no Hero Designer character."""

from xml.etree.ElementTree import Element, ParseError, TreeBuilder
from xml.parsers.expat import errors

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from herotable.engine.errors import Malformed
from herotable.engine.files import MAX_FILE, check_size

MAX_DEPTH = 20
MAX_ELEMENTS = 30_000
MAX_ATTRIBUTES = 300_000

_CUT_SHORT = (
    errors.XML_ERROR_NO_ELEMENTS,
    errors.XML_ERROR_UNCLOSED_TOKEN,
    errors.XML_ERROR_PARTIAL_CHAR,
    errors.XML_ERROR_UNCLOSED_CDATA_SECTION,
)
_FOREIGN = "The file is not a Hero Designer character"
_SAVE_AGAIN = "Save it again from Hero Designer."


class _BoundedTree(TreeBuilder):
    """Refuses as it reads, so that a huge or foreign file is never built in memory."""

    depth = 0
    elements = 0

    def start(self, tag: str, attributes: dict[str, str], /) -> Element:
        if not self.elements and tag != "CHARACTER":
            raise Malformed(f"{_FOREIGN}: it opens with <{tag[:40]}>, not <CHARACTER>.")
        self.depth += 1
        self.elements += 1
        if self.depth > MAX_DEPTH:
            raise Malformed(f"The file is nested too deeply: the limit is {MAX_DEPTH} levels.")
        if self.elements > MAX_ELEMENTS:
            raise Malformed(f"The file has too many entries: the limit is {MAX_ELEMENTS:,} XML elements.")
        return super().start(tag, attributes)

    def end(self, tag: str, /) -> Element:
        self.depth -= 1
        return super().end(tag)


def parse_document(data: bytes) -> Element:
    """The `CHARACTER` element."""
    check_size(len(data), MAX_FILE)
    if not data.strip():
        raise Malformed("The file is empty.")
    # The parser gathers all of an element's attributes before the tree can count them.
    if data.count(b"=") > MAX_ATTRIBUTES:
        raise Malformed(f"The file has too many entries: the limit is {MAX_ATTRIBUTES:,} XML attributes.")
    tree = _BoundedTree()
    parser = DefusedXMLParser(target=tree, forbid_dtd=True)
    try:
        parser.feed(data)
        root: Element = parser.close()
    except Malformed:
        raise
    except DefusedXmlException:
        raise Malformed(f"{_FOREIGN}: it has a DOCTYPE, which Hero Designer never writes.") from None
    except ParseError as error:
        raise Malformed(_explain(error, opened=bool(tree.elements))) from None
    except (LookupError, ValueError):
        raise Malformed(f"The file declares an encoding that cannot be read. {_SAVE_AGAIN}") from None
    if root.find("CHARACTERISTICS") is None:
        raise Malformed(f"{_FOREIGN}: it has no CHARACTERISTICS.")
    return root


def _explain(error: ParseError, *, opened: bool) -> str:
    cause = errors.messages[error.code]
    if cause in (errors.XML_ERROR_INCORRECT_ENCODING, errors.XML_ERROR_UNKNOWN_ENCODING):
        return f"The file is not in the encoding that it declares, as after a text editor. {_SAVE_AGAIN}"
    if cause in _CUT_SHORT:
        return f"The file is truncated: it ends before the character does. {_SAVE_AGAIN}"
    if opened or cause == errors.XML_ERROR_MISPLACED_XML_PI:
        return f"The file's XML is damaged ({error}). {_SAVE_AGAIN}"
    return f"{_FOREIGN}: it is not XML."
