"""Units, currencies, scales and periods, as writers spell them."""

import re

from storylint.memory import by_word

MINUTE, HOUR, DAY = 60, 3600, 86_400
WEEK, MONTH, YEAR = 7 * DAY, 365 / 12 * DAY, 365 * DAY

# What may stand before a sum, and what after it.
_MONEY = {
    "$": (r"(?:US|AU|CA|NZ|HK|[ACS])?\$|USD|AUD|CAD|NZD|SGD|HKD", r"\$|(?:US\s)?dollars?|usd|aud|cad|nzd"),
    "€": (r"€|EUR", r"€|euros?|eur"),
    "£": (r"£|GBP", r"£|pounds?|gbp"),
    "¥": (r"¥|JPY|CNY|RMB", r"¥|yen|jpy|yuan"),
    "₹": (r"₹|INR|Rs\.?", r"₹|rupees?|inr"),
    "R$": (r"R\$|BRL", r"reais|brl"),
    "R": (r"R(?=\d[\d,.\s]{2})|ZAR", r"rand|zar"),
    "₦": (r"₦|NGN|N(?=\d+[,.]\d)", r"naira|ngn"),
    "kr": (r"SEK|NOK|DKK|kr\.?", r"kronor|kroner|kr|sek|nok|dkk"),
    "zł": (r"PLN", r"zł|złotys?|zlotys?|pln"),
    "CHF": (r"CHF", r"francs?|chf"),
    "pesos": (r"MXN|COP|CLP|PHP(?=\s\d+,)|₱", r"pesos"),
    "shillings": (r"KES|KSh|UGX|TZS", r"shillings"),
    "dirhams": (r"AED|MAD", r"dirhams?|aed"),
    "rials": (r"OMR|SAR|QAR", r"ri(?:y)?als?"),
    "₩": (r"₩|KRW", r"krw"),
    "₺": (r"₺|TRY", r"lira"),
}
CURRENCIES = frozenset(_MONEY)
# Each with its base unit, and how many of those it is.
_UNITS: dict[str, tuple[str, float]] = {
    r"percentage[\s-]points?|%[\s-]?points?|pp|ppts?|%|per\s?cent|pct": ("%", 1),
    r"x|×|times|fold": ("times", 1),
    **{after: (currency, 1) for currency, (_, after) in _MONEY.items()},
    r"cents?": ("$", 0.01),
    r"pence|(?<=\d)p(?!\d)": ("£", 0.01),
    r"ms|milliseconds?": ("seconds", 0.001),
    r"s|secs?|seconds?": ("seconds", 1),
    r"m|mins?|minutes?": ("seconds", MINUTE),
    r"h|hrs?|hours?": ("seconds", HOUR),
    r"(?:calendar\s)?days?|(?<=\d)(?-i:d)": ("seconds", DAY),
    r"weeks?|wks?": ("seconds", WEEK),
    r"fortnights?": ("seconds", 2 * WEEK),
    r"months?": ("seconds", MONTH),
    r"years?|yrs?": ("seconds", YEAR),
    r"decades?": ("seconds", 10 * YEAR),
    r"(?:working|business)\sdays?": ("working days", 1),
    r"ki?b|kilobytes?": ("bytes", 1e3),
    r"mi?b|mi|megabytes?": ("bytes", 1e6),
    r"gi?b|gi|gigabytes?": ("bytes", 1e9),
    r"ti?b|terabytes?": ("bytes", 1e12),
    r"pi?b|petabytes?": ("bytes", 1e15),
    r"met(?:re|er)s?(?=[.,;)]|$|\s(?:of|long|high|wide|deep|to|from|away)\b)|metres?": ("metres", 1),
    r"km|kilomet(?:re|er)s?": ("metres", 1e3),
    r"miles?": ("metres", 1609.344),
    r"grams?": ("grams", 1),
    r"kg|kilos?|kilograms?": ("grams", 1e3),
    r"tonnes?|tons?": ("grams", 1e6),
    r"lit(?:re|er)s?": ("litres", 1),
    r"kwh|kilowatt[\s-]hours?": ("kWh", 1),
    r"mwh|megawatt[\s-]hours?": ("kWh", 1e3),
    r"gwh|gigawatt[\s-]hours?": ("kWh", 1e6),
}
SCALES = {
    "dozen": 12,
    "hundred": 1e2,
    "thousand": 1e3,
    "k": 1e3,
    "lakh": 1e5,
    "crore": 1e7,
    "million": 1e6,
    "m": 1e6,
    "mn": 1e6,
    "billion": 1e9,
    "b": 1e9,
    "bn": 1e9,
    "trillion": 1e12,
}
PERIODS = {
    "second": 1,
    "minute": MINUTE,
    "hour": HOUR,
    "day": DAY,
    "night": DAY,
    "week": WEEK,
    "fortnight": 2 * WEEK,
    "month": MONTH,
    "quarter": YEAR / 4,
    "year": YEAR,
    "annum": YEAR,
}
PERIOD_ADJECTIVES = {
    "hourly": HOUR,
    "daily": DAY,
    "weekly": WEEK,
    "monthly": MONTH,
    "quarterly": YEAR / 4,
    "yearly": YEAR,
    "annual": YEAR,
    "annually": YEAR,
}
# The least share of a period's shorter ones that are worked: 7 hours in 24, 5 days in 7, 44 weeks in 52.
_WORKED = ((DAY, 7 / 24), (WEEK, 5 / 7), (MONTH, 44 / 52))

UNIT = "|".join(_UNITS)
CURRENCY_SIGN = "|".join(before for before, _ in _MONEY.values())
_UNIT_PATTERNS = [(re.compile(pattern, re.IGNORECASE), unit) for pattern, unit in _UNITS.items()]
_SIGN_PATTERNS = [(re.compile(before.replace("(?=", "(?:$|")), currency) for currency, (before, _) in _MONEY.items()]


@by_word(512)
def unit_of(written: str) -> tuple[str, float]:
    """The base unit, and how many of those one of the written unit is."""
    return next((unit for pattern, unit in _UNIT_PATTERNS if pattern.fullmatch(f"0{written}", 1)), ("", 1))


@by_word(128)
def currency_of(sign: str) -> str:
    return next((currency for pattern, currency in _SIGN_PATTERNS if pattern.fullmatch(sign)), "$")


def conversion(period: float, other: float) -> tuple[float, float]:
    """The least and most that an amount for one period is multiplied by to give that for another."""
    short, long = sorted((period, other))
    least = most = long / short
    for length, share in _WORKED:
        least *= share if short < length <= long else 1
    return (least, most) if period <= other else (1 / most, 1 / least)
