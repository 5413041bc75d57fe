"""The icon of each kind of story, and of each kind of entry in the chronicle."""

from citysim_app.ui.drawing import art

_KINDS = {
    "build": ("building", "founding"),
    "slump": ("bankruptcy", "closure", "hard times"),
    "bank_scare": ("bank",),
    "grave": ("death", "funeral", "grief"),
    "protest": ("strike",),
    "election": ("candidate", "politics"),
    "newcomers": ("arrival", "birth", "departure", "leaving"),
    "heart": ("couple", "courtship", "engagement", "marriage", "romance", "wedding"),
    "heartbreak": ("affair", "break-up", "jealousy", "parting", "rebuff"),
    "quarrel": ("betrayal", "feud", "grievance", "rivalry", "ruling"),
    "windfall": ("debt", "default", "repayment"),
    "event": ("scenario",),
    "friendships": ("friendship",),
    "burglary": ("theft",),
    "layoffs": ("dismissal",),
    "office": ("work",),
    "home": ("family",),
    "school": ("growing up",),
    "clinic": ("illness",),
    "emote_gift": ("kindness",),
    "emote_handshake": ("peace",),
    "emote_star": ("ambition", "promotion", "success"),
}
ICONS = {kind: icon for icon, kinds in _KINDS.items() for kind in kinds}


def icon_of(kind: str, otherwise: str = "stories") -> str:
    return ICONS.get(kind) or art.load().icon_for(kind, otherwise)
