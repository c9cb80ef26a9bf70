"""Conditional formats. Rules that compare a cell with a constant are applied; others are listed."""

import operator
import re
from collections.abc import Callable
from functools import cache
from itertools import product
from xml.etree.ElementTree import Element

from openpyxl.utils import range_boundaries

from game.maze.formats.workbook.sheet import MOST_SPAN, Area, Sheet, address
from game.maze.formats.workbook.styles import PLAIN, Styles

LAST_ROW, LAST_COLUMN = 1_048_576, 16_384
MOST_TESTS = 16  # for each cell of the sheet, on average; rules past that are listed as unread
NUMBER = re.compile(r"-?\d{1,15}(\.\d{1,20})?")
CONSTANT = re.compile(rf'"[^"]*"|{NUMBER.pattern}')
COMPARISONS = {
    "equal": operator.eq,
    "notEqual": operator.ne,
    "lessThan": operator.lt,
    "lessThanOrEqual": operator.le,
    "greaterThan": operator.gt,
    "greaterThanOrEqual": operator.ge,
}

Test = Callable[[str], bool]  # of a cell's text


def area_of(reference: str) -> Area:
    left, top, right, bottom = range_boundaries(reference)
    return Area(
        range((top or 1) - 1, bottom or LAST_ROW), range((left or 1) - 1, right or LAST_COLUMN)
    )


def apply_conditions(tree: Element, sheet: Sheet, styles: Styles) -> None:
    """Fills the cells that the rules fill, and records the rules that are not read."""
    rules: list[tuple[int, list[Area], Test, str]] = []
    for group in tree.iterfind(".//{*}conditionalFormatting"):
        # A rule of Excel 2010 or later has its range in an element, and its look within itself.
        references = group.get("sqref") or group.findtext("{*}sqref", "")
        areas = [area_of(reference) for reference in references.split()]
        is_read, is_scale = True, False
        for rule in group.iterfind("{*}cfRule") if areas else ():
            look = (
                styles.conditional_look(int(rule.attrib["dxfId"])) if rule.get("dxfId") else PLAIN
            )
            is_scale |= rule.get("type") == "colorScale"
            if look.fill and not look.borders and (test := _test(rule, areas[0])):
                rules.append((int(rule.get("priority", 0)), areas, cache(test), look.fill))
            elif look != PLAIN or rule.find("{*}dxf") is not None:
                is_read = False
        sheet.unread_formats += [] if is_read else areas
        sheet.colour_scales += areas if is_scale else []
    tests_left = MOST_TESTS * min(sheet.area.size, MOST_SPAN**2 // 2) + MOST_SPAN
    # The lowest priority number wins, so it is applied last.
    for _, areas, test, fill in sorted(rules, key=lambda rule: -rule[0]):
        for area in areas:
            shown = area.within(sheet.area)
            tests_left -= shown.size + 1
            if tests_left < 0:
                sheet.unread_formats.append(sheet.area)
                return
            for cell in product(*shown) if shown.size else ():
                if test((content := sheet.at(*cell)).text):
                    sheet.cells[cell] = content._replace(fill=fill)


def _test(rule: Element, first: Area) -> Test | None:
    """What a rule asks of a cell's text, or None if it asks anything else."""
    kind, formula = rule.get("type"), rule.findtext("{*}formula", "")
    if kind == "containsText" and not set(part := rule.get("text", "*").lower()) & set("*?~"):
        return lambda text: part in text.lower()
    if kind in ("containsBlanks", "notContainsBlanks"):
        return lambda text: bool(text) == (kind == "notContainsBlanks")
    compare = COMPARISONS.get(rule.get("operator", "")) if kind == "cellIs" else None
    itself = f"{address((first.rows.start, first.columns.start))}="
    if kind == "expression" and formula.startswith(itself):
        compare, formula = operator.eq, formula.removeprefix(itself)
    if not compare or not CONSTANT.fullmatch(formula):
        return None
    constant, blank = _value(formula.strip('"')), "" if formula.startswith('"') else "0"
    return lambda text: compare(_value(text or blank), constant)


def _value(text: str) -> tuple[float, str]:
    """A key that orders cells as a spreadsheet does: numbers, and then texts in any case."""
    return (float(text), "") if NUMBER.fullmatch(text) else (float("inf"), text.lower())
