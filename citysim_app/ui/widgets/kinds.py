"""The icon of each kind of story, of entry in the chronicle, and of effect."""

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
# Where there are two, the first is for less or worse.
_EFFECTS = {
    "avoid": "road_closure",
    "bond": "quarrel friendships",
    "errand": "emote_talk",
    "feel": "emote_tears emote_laugh",
    "gather": "festival",
    "help": "bucket",
    "holiday": "sun",
    "job_loss": "layoffs",
    "leave_town": "suitcase",
    "money": "windfall",
    "policy": "town_hall",
    "price": "slump boom",
    "refute": "emote_no",
    "regard": "emote_no emote_star",
    "shut": "road_closure",
    "skip_work": "office",
    "spectacle": "menace spectacle",
    "stay_home": "home",
    "stock_up": "groceries",
    "supply": "shortage market",
    "visit": "follow",
    "weather": "cloudy",
    "withdraw": "bank_scare",
}
_KEYS = {
    "love": "heartbreak heart",
    "declare_love": "heart",
    "curfew": "moon",
    "clear": "sun",
    "fever": "epidemic",
}


def icon_of(kind: str, otherwise: str = "stories") -> str:
    return ICONS.get(kind) or art.load().icon_for(kind, otherwise)


def icon_of_effect(kind: str, key: str = "", strength: int = 1) -> str:
    """Or of an event. A kind that is not listed has the icon of its name, or else a star."""
    icons = (
        _KEYS.get(key) or art.load().icon_for(key, "") or _EFFECTS.get(kind) or icon_of(kind, "event")
    ).split()
    return icons[-1 if strength > 0 else 0]
