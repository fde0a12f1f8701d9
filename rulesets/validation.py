"""Why a value in someone's file was refused. Pydantic says it only in English."""

from pydantic_core import ErrorDetails

from rulesets.phrases import Phrase, named, phrase

_TEXT, _WHOLE, _NUMBER = (
    phrase("it must be text"),
    phrase("it must be a whole number"),
    phrase("it must be a number"),
)
_LIST, _OBJECT = phrase("it must be a list"), phrase("it must be an object")
# By the first word of the fault's type, as in `int_parsing`.
_KINDS = {
    "missing": phrase("it is missing"),
    "extra": phrase("there is no such field"),
    "unexpected": phrase("there is no such field"),
    "dataclass": _OBJECT,
    "string": _TEXT,
    "int": _WHOLE,
    "float": _NUMBER,
    "finite": _NUMBER,
    "decimal": phrase("it must be a number, without too many digits"),
    "bool": phrase("it must be true or false"),
    "list": _LIST,
    "tuple": _LIST,
    "dict": _OBJECT,
    "model": _OBJECT,
    "datetime": phrase("it must be a date and time"),
    "timezone": phrase("its time zone offset is missing or out of place"),
}


def cause_of(fault: ErrorDetails) -> Phrase:
    limits = {name: str(value) for name, value in fault.get("ctx", {}).items()}
    match fault["type"]:
        case "value_error":  # from a check of our own, which has worded it
            return named(limits["error"])
        case "greater_than_equal":
            return phrase("it must be at least %(least)s", least=limits["ge"])
        case "greater_than":
            return phrase("it must be more than %(least)s", least=limits["gt"])
        case "less_than_equal":
            return phrase("it must be at most %(most)s", most=limits["le"])
        case "less_than":
            return phrase("it must be less than %(most)s", most=limits["lt"])
        case "too_short" | "string_too_short":
            return phrase("its length must be at least %(least)s", least=limits["min_length"])
        case "too_long" | "string_too_long":
            return phrase("its length must be at most %(most)s", most=limits["max_length"])
        case "string_pattern_mismatch":
            return phrase("it must match the pattern %(pattern)s", pattern=limits["pattern"])
        case "literal_error" | "enum":
            choices = limits["expected"].replace(" or ", ", ")
            return phrase("it must be one of: %(choices)s", choices=choices)
        case kind:
            return _KINDS.get(kind.partition("_")[0], phrase("it is not valid"))
