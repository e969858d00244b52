"""Writes amounts as their currency has them. Nothing is ever rounded."""

import unicodedata
from decimal import Decimal
from functools import cache, lru_cache

from babel import numbers

_LOCALE = "en"
_USUAL_DECIMALS = 2


@cache
def _codes_by_sign() -> dict[str, str]:
    """English gives a bare sign to one currency only: ¥ is the yen, and the yuan is CN¥."""
    return {sign_of(code): code for code in sorted(numbers.list_currencies())}


@cache
def is_code(currency: str) -> bool:
    """Whether this is an ISO 4217 code, such as GBP."""
    return numbers.is_currency(currency)


def sign_of(currency: str) -> str:
    return numbers.get_currency_symbol(currency, _LOCALE) if is_code(currency) else currency


@cache
def decimals_of(currency: str) -> int:
    """How many decimals the currency of a code or a sign has; two if that is not known."""
    sign = unicodedata.normalize("NFKC", currency)
    code = currency if is_code(currency) else _codes_by_sign().get(sign)
    return numbers.get_currency_precision(code) if code else _USUAL_DECIMALS


def decimal_text(amount: Decimal, currency: str) -> str:
    """Such as `7.40` or `600`, with more decimals only if the amount needs them."""
    needed = len(f"{amount:f}".partition(".")[2].rstrip("0"))
    usual = decimals_of(currency)
    return f"{amount:.{usual if needed <= usual else max(needed, _USUAL_DECIMALS)}f}"


@lru_cache(maxsize=1024)
def written(amount: Decimal, currency: str) -> str:
    """Such as `£7.40` or `¥600`."""
    text = decimal_text(amount, currency)
    if not is_code(currency):
        return currency + text
    _, point, decimals = text.partition(".")
    pattern = f"¤#,##0{point}{'0' * len(decimals)}"
    return numbers.format_currency(amount, currency, pattern, _LOCALE, currency_digits=False)
