"""Parsing a user's XML in bounded time and memory.

Each document is first read by expat alone, which builds nothing, so a DTD is seen in any encoding
that the parser proper would read. defusedxml is not used: it limits neither elements nor
namespaces, and it gives up ElementTree's parser in C.
"""

from xml.etree import ElementTree
from xml.parsers import expat

from game.maze.errors import InputError

MOST_ELEMENTS, MOST_ATTRIBUTES = 400_000, 600_000  # each takes far more memory than its text
MOST_NAMES, MOST_NAMESPACES = 1000, 100  # different ones; the parser keeps each pair that it meets
LONGEST_NAMESPACE = 128  # characters; it is copied into every name that uses it


class XmlReader:
    """Reads the documents of one file, which share the limits. `noun` is what the file is."""

    def __init__(self, noun: str) -> None:
        self._noun = noun
        self._elements = self._attributes = 0
        self._names: set[str] = set()
        self._namespaces: set[str] = set()

    def parse(self, xml: bytes) -> ElementTree.Element:
        """Raises as `check` does."""
        self.check(xml)
        return ElementTree.fromstring(xml)

    def check(self, xml: bytes) -> None:
        """Raises InputError for XML past the limits, and ExpatError if it is not well formed."""
        # Counted beforehand, since expat gathers all of an element's attributes before it reports.
        self._attributes += xml.count(b"=")
        if self._attributes > MOST_ATTRIBUTES:
            raise InputError(f"a {self._noun} has at most {MOST_ATTRIBUTES:,} XML attributes")
        parser = expat.ParserCreate()
        parser.StartDoctypeDeclHandler = self._refuse_dtd
        parser.StartElementHandler = self._check_element
        parser.Parse(xml, True)

    def _refuse_dtd(self, name: str, system: object, public: object, has_subset: int) -> None:
        """Old releases of Tiled name a DTD by its address. That is never fetched, so it passes."""
        if has_subset:
            raise InputError(f"a {self._noun} may not define XML entities or a DTD")

    def _check_element(self, name: str, attributes: dict[str, str]) -> None:
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            raise InputError(f"a {self._noun} has at most {MOST_ELEMENTS:,} XML elements")
        self._names.add(name)
        for key in attributes:
            self._names.add(key)
            if key.startswith("xmlns"):
                self._check_namespace(attributes[key])
        if len(self._names) > MOST_NAMES:
            raise InputError(f"a {self._noun} has at most {MOST_NAMES:,} different XML names")

    def _check_namespace(self, namespace: str) -> None:
        self._namespaces.add(namespace)
        if len(namespace) > LONGEST_NAMESPACE:
            raise InputError(f"an XML namespace has at most {LONGEST_NAMESPACE} characters")
        if len(self._namespaces) > MOST_NAMESPACES:
            raise InputError(f"a {self._noun} has at most {MOST_NAMESPACES} XML namespaces")
