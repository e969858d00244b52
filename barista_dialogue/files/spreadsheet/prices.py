"""Reads prices as people type them, and never guesses at one that has two readings."""

import re
import unicodedata
from decimal import Decimal

from barista_dialogue.domain import money
from barista_dialogue.files.spreadsheet.cells import Cell

_PRICE = re.compile(r"([^0-9]*?) ?((?:(?<!\w)[.,])?[0-9][0-9.,'’ ]*?)(?:[.,]-)? ?([^0-9]*)")
_PENCE = re.compile(r"([0-9]{1,2}) ?p")
_PLAIN = re.compile(r"([0-9]*)(?:[.,]([0-9]{1,2}|[0-9]{4,}))?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]+))?")
_THREE_DIGITS = re.compile(r"([0-9]+)[.,]([0-9]{3})")
_LETTER_SIGNS = {"kr", "zł", "kč", "fr", "ft", "lei", "rs", "rp", "rm", "r", "円", "元", "원"}


def currency_in(written: str) -> str | None:
    """The ISO code or the sign that this is, if it is one."""
    text = unicodedata.normalize("NFKC", written).strip()
    if money.is_code(text.upper()):
        return text.upper()
    is_sign = 0 < len(text) <= 3 and unicodedata.category(text[-1]) == "Sc"
    if is_sign and (len(text) == 1 or text[:-1].isalpha()):
        return text
    return text.rstrip(".") if text.lower().rstrip(".") in _LETTER_SIGNS else None


def _parts(cell: Cell) -> tuple[str, str]:
    """The number and the currency, which may be empty."""
    text = unicodedata.normalize("NFKC", cell.text).removeprefix("'")
    if pence := _PENCE.fullmatch(text):
        return f"0.{pence[1]:0>2}", "£"
    found = _PRICE.fullmatch(text) if len(text) < 40 else None
    sign = found[1] + found[3] if found else ""
    if not found or (sign and not currency_in(sign)):
        raise _no_price(cell)
    return found[2], currency_in(sign or cell.currency) or ""


def _no_price(cell: Cell) -> Exception:
    return cell.error(f"{cell.text[:40]!r} is not a price; write one such as 3.20")


def currency_of(given: str, headings: list[tuple[Cell, str]], prices: list[Cell]) -> str:
    """The one currency of the sheet: that given, or else that which its cells show."""
    currency = given
    for cell, sign in [*headings, *((cell, _parts(cell)[1]) for cell in prices)]:
        currency = currency or sign
        if sign and not (_may_be(sign, currency) or _may_be(currency, sign)):
            raise cell.error(f"this is in {sign}, but the menu is in {currency}")
    return currency


def _may_be(sign: str, currency: str) -> bool:
    """Whether the sign can stand for the currency. English has none for most, such as SEK."""
    usual = money.sign_of(currency)
    signless = money.is_code(usual) and not money.is_code(sign) and sign not in "£€"
    return signless or usual.lower().endswith(sign.lower()) or sign == currency


def amount_in(cell: Cell, currency: str) -> Decimal:
    number, decimals = _parts(cell)[0], money.decimals_of(currency)
    three = _THREE_DIGITS.fullmatch(number)
    if three and decimals == 3 and "." in number:
        return Decimal(number)
    if three and decimals:
        raise cell.error(
            f"{number} could be {three[1]}{three[2]}, or about {three[1]}; "
            "write it without a mark for thousands, and with at most two decimals"
        )
    if plain := _PLAIN.fullmatch(number):
        whole, fraction = plain.groups("")
    elif grouped := _GROUPED.fullmatch(number):
        whole, fraction = re.sub("[^0-9]", "", grouped[1]), grouped[3] or ""
    else:
        raise _no_price(cell)
    if len(fraction.rstrip("0")) > (decimals if money.is_code(currency) else max(decimals, 2)):
        raise cell.error(f"{number} has more decimals than can be paid; round it")
    return Decimal(f"{whole or 0}.{fraction or 0}")
