"""What each kind of decision is called, and what it settles."""

from citysim_app.ui.widgets.words import sentence

KINDS = {
    "next_activity": ("Next activity", "What to do next"),
    "plan": ("Plan", "What to make time for today"),
    "reaction": ("Reaction", "What to do about an event"),
    "believe": ("Believe", "Whether to believe what they heard"),
    "retell": ("Retell", "Whether to pass a story on"),
    "invitation": ("Invitation", "Whether to accept an invitation"),
    "favour": ("Favour", "Whether to do someone a favour"),
    "haggle": ("Haggle", "How to answer an offer"),
    "budget": ("Household budget", "How freely their household should spend"),
    "savings": ("Savings", "Whether to trust the bank, after bad news about it"),
    "job": ("Job offer", "Whether to take a job that is going"),
    "moving": ("Moving house", "Whether to stay in their home"),
    "rent": ("Rent, as landlord", "What rent to ask for a house that they own"),
    "pricing": ("Prices, as owner", "What their firm should charge"),
    "staffing": ("Staff, as owner", "How many their firm should employ, and at what pay"),
    "filters": ("Filters, as owner", "What their firm should do about the pollution charge"),
    "venture": ("Empty premises", "Whether to start a firm in empty premises"),
    "strike": ("Strike ballot", "Whether to strike over pay"),
    "movement": ("Joining a movement", "Whether to campaign with others who share their grievance"),
    "candidacy": ("Standing for mayor", "Whether to stand for mayor, and on what promise"),
    "vote": ("Vote for mayor", "Which candidate's promise to vote for"),
    "treasury": ("Treasury, as mayor", "What to do about the town's finances"),
    "concession": ("Protest, as mayor", "How to answer a protest"),
    "fashion": ("Expression or custom", "Whether to take up an expression or a custom"),
    "intention": ("Intention", "What to do about something that is on their mind"),
    "reply": ("Reply", "How to answer someone who has come to them"),
    "order": ("Your order", "What to do next"),
    "child": ("Having a child", "Whether to have a baby"),
    "stay_home": ("Staying in", "Whether to stay at home because of the news"),
    "skip_work": ("Skipping work", "Whether to take the day off because of the news"),
    "stock_up": ("Stocking up", "Whether to buy extra food because of the news"),
    "flee": ("Leaving town", "Whether to leave town because of the news"),
    "march": ("Protesting", "Whether to join a protest over the news"),
    "lend_a_hand": ("Lending a hand", "Whether to run to help"),
    "shun": ("Shunning", "Whether to shun someone for what is said of them"),
    "sick_day": ("Falling ill", "What to do now that they are ill"),
}


def kind_words(kind: str) -> str:
    """A scenario's own kinds go by their keys."""
    return KINDS[kind][0] if kind in KINDS else sentence(kind.replace("_", " "))


def question_words(kind: str) -> str:
    return KINDS[kind][1] if kind in KINDS else kind_words(kind)
