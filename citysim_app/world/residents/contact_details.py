"""What could find or identify a real person: contact details, ids and times. No prompt holds it unasked."""

import re
from collections.abc import Sequence
from functools import lru_cache

WITHHELD = "(withheld)"
SAMPLE = 200

_STREET = (
    "street|st|road|rd|avenue|ave|lane|ln|drive|dr|boulevard|blvd|court|ct|place|way|terrace|close|square"
)
_DETAIL = re.compile(
    "|".join(
        (
            r"(?<![\w.+'-])[\w.+'-]*@\w[\w.-]*(?<!\.)",  # an e-mail address or a handle
            r"(?i:\b[\w.]+ ?[(\[]at[)\]] ?[\w.-]+(?: ?[(\[]dot[)\]] ?\w+)*)",
            r"(?i:\b(?:https?://|www\.|[a-z]+\.com/)\S+)",
            r"\b(?:[0-9]{1,3}\.){3}(?:[0-9]{1,3}\b|[x*]+)",
            r"(?i:\b(?:(?:[0-9a-f]{1,4}:){1,6}(?::[0-9a-f]{1,4}){1,6}|(?:[0-9a-f]{1,4}:){3,7}[0-9a-f:]{1,4}))",
            r"-?\b[0-9]{1,2}\.[0-9]{3,}°? ?[NS]?[,; ] ?-?[0-9]{1,3}\.[0-9]{3,}°?(?: ?[EW]\b)?",
            r"\b[0-9]{1,3}° ?[0-9]{1,2}['\u2032][0-9.\"\u2033 ]*[NSEW]\b",
            rf"\b[0-9]{{1,5}}[A-Za-z]?,? (?:[A-Z0-9][\w.']* ){{1,3}}(?i:{_STREET})\b",
            r"(?i:\b[0-9]{1,5}[a-z]? (?:[a-z]+ ){1,2}(?:street|road|avenue|lane|boulevard)\b)",
            r"(?i:\b\w+(?:stra(?:ss|ß)e|str\.|straat|gatan|vej|weg|gasse) [0-9]{1,4}[a-z]?\b)",
            r"(?i:\b[0-9]{1,4},? (?:rue|avenue|boulevard|calle|rua)(?: [\w'-]+){1,3})",
            r"\b(?i:P\.? ?O\.? box) [0-9]+|\b[A-Z]{2},? [0-9]{5}(?:-[0-9]{4})?\b",
            r"\b[A-Z]{1,2}[0-9][A-Z0-9]? [0-9][A-Z]{2}\b|\b[A-Z][0-9][A-Z] [0-9][A-Z][0-9]\b",
            r"(?i:\b[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}\b)|\bR_[A-Za-z0-9]{6,}",
            r"\b(?=[A-Za-z0-9]{13})(?:[A-Za-z]*[0-9]){2}[A-Za-z0-9]*",
            r"\b[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4}[T ][0-9]{1,2}:[0-9]{2}[0-9:.+Z]*(?: ?[AP]M)?",
            r"(?P<digits>(?<![\w$€£.,])\+?\(?[0-9](?:[ ()./-]{0,2}[0-9]){6,})",
        )
    )
)
_COULD_HOLD_ONE = re.compile(r"[0-9@]|(?i:www\.|\.com/|://|at[)\]])")
_DATE = r"[0-9]{4}([-/.][0-9]{1,2}){2}|([0-9]{1,2}[-/.]){2}[0-9]{2,4}"
# An amount, a date, or a range of years or of round amounts.
_NO_PHONE_NUMBER = re.compile(
    rf"\(?([1-9][0-9]{{0,7}}|[0-9]+\.[0-9]+|[0-9]{{1,2}}([ .][0-9]{{3}})+|{_DATE}"
    r"|(19|20)[0-9]{2}[-/](19|20)[0-9]{2}|[1-9][0-9 .]*0[01]-[1-9][0-9 .]*(00|99)|[0-9.]{3,4}-[0-9]\.[0-9]+)"
)
_MOMENT = re.compile(
    rf"({_DATE}|([0-9]{{1,2}}[ -])?[A-Z][a-z]{{2,8}}[ -]([0-9]{{1,2}}, )?[0-9]{{4}},? [0-9:]+).*"
)
_DEGREES = re.compile(r"-?(1[0-7][0-9]|[1-9][0-9])\.[0-9]{4,}")

# What survey programs add to every response, and names that the profile did not take.
_ALWAYS = re.compile(
    r"(start|end|recorded) date|progress|finished|duration( in seconds)?|time taken|response type"
    r"|(responde(r|nt)|participant)( (number|no))?"
    r"|distribution channel|user language|external (data )?reference|custom data.*|recipient .*|q recaptcha.*"
    r"|.*\b(user ?agent|(user|screen|middle|maiden|contact|sur|last|first|full|real|your) ?name|password"
    r"|login|signature|address( line)?( [0-9])?|street|emergency contact|twitter handle)|address .*"
)
# A header's words, and what most of its values then hold: "Phone: Android" and "Party id: Green" are answers.
_HEADERS = {
    r"e ?mail|mail": "@",
    r"(tele|cell|mobile)?phone|tel|telefon\w*|mobile|cell|fax|whats ?app|contact": r"([0-9]\D*){5}",
    r"ip|ip ?address|ipaddr|\w*ad+ress?e?|zip|zip ?code|post ?code|postal|plz|geohash": "[0-9]",
    r"lat|lon|lng|long|\w*latitude|\w*longitude|gps|coord\w*|geo|geolocation": r"[0-9][.,][0-9]{2}",
    r"id|pid|rid|\w*uid|(response|respondent|worker|user|session|panel|case)id|token|ssn|passport|iban"
    r"|(social security|insurance|account|card|licen[cs]e|case|serial) (number|no)|completion code": "[0-9]",
    r"\w*date|time ?stamp|dob|birthday"
    r"|(created|updated|submitted|started|completed) (at|on)": r"([0-9]\D*){4}",
}


@lru_cache(1 << 10)
def masked(text: str) -> str:
    """Free text without the details that were typed into it."""

    def instead(found: re.Match[str]) -> str:
        return found[0] if found["digits"] and _NO_PHONE_NUMBER.fullmatch(found[0]) else WITHHELD

    return _DETAIL.sub(instead, text) if _COULD_HOLD_ONE.search(text) else text


def is_one(text: str) -> bool:
    """Whether a value is such a detail, and little else."""
    if _MOMENT.fullmatch(text) or _DEGREES.fullmatch(text):
        return True
    rest = masked(text)
    return rest != text and len(re.findall(r"[^\W\d]+", rest.replace(WITHHELD, ""))) <= 2


def fill(header: str, texts: Sequence[str]) -> bool:
    """Whether a column is of such details, by its header and its distinct values."""
    words = " ".join(re.findall(r"[^\W_]+", header.lower()))
    sample = texts[:: len(texts) // SAMPLE + 1]
    if _ALWAYS.fullmatch(words) or 2 * sum(map(is_one, sample)) > len(sample):
        return True
    # A long question may merely mention a phone.
    after = r"( \w+)*" if words.count(" ") < 3 else "( (number|no|code|address|[0-9]+))*"
    return any(
        re.search(rf"\b({names}){after}$", words)
        and 2 * sum(bool(re.search(look, text)) for text in sample) >= len(sample)
        for names, look in _HEADERS.items()
    )
