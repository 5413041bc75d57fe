"""Behavioural constants, each with its reason. A world keeps its own values, which `changed` can set."""

import difflib
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from citysim_app.errors import CitySimError

MemoryMode = Literal["short", "long", "reflective"]
TalkMode = Literal["agent", "script", "hybrid"]
Storyteller = Literal["off", "calm", "eventful"]
_Drain = Annotated[int, Field(ge=0, le=100)]
# The widths of tables, and what only founding reads.
FIXED_AT_FOUNDING = ("memory_slots", "tie_slots", "story_slots", "intrigues")


def _percent(default: int, most: int = 100) -> Any:
    return Field(default, ge=0, le=most)


def _feeling(default: int) -> Any:
    return Field(default, ge=-100, le=100)


def _count(default: int, least: int = 1, most: int = 100_000) -> Any:
    return Field(default, ge=least, le=most)


class Constants(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # short: only the latest few memories come to mind; long: any can; reflective: reflections are added too.
    memory_mode: MemoryMode = "reflective"
    # agent: a call a line, knowing only the speaker's mind; script: one call a chat; hybrid: agent in view.
    talk_mode: TalkMode = "hybrid"
    # For small studies: the clock waits until the model has answered every question.
    always_deliberate: bool = False

    # Activities end and chats start on this beat. Handling them together makes a town three times as fast.
    beat_minutes: Literal[1, 3, 5, 15] = 5
    # Looks like a brisk walk at one game minute a second.
    tiles_per_minute: int = Field(4, ge=2, le=16)
    # Each this many walkers around one junction take a tile a minute off everyone's pace, down to half.
    walkers_per_slowdown: int = _count(14)

    # At 1x this gives the model 20 seconds to answer before habit decides.
    question_lead_minutes: int = _count(20, most=600)
    # A shorter gap before work or bed is not worth starting anything in.
    shortest_gap_minutes: int = _count(15, least=15, most=120)
    # Doing the same thing twice running is allowed, but dull.
    repeat_percent: int = _percent(50, 1000)
    # Going out again instead of home, or staying in. Calibrated to the trips a day of travel surveys.
    outing_percent: int = _percent(9, 10_000)
    # An outing this many minutes away is half as tempting as one next door.
    tolerable_trip_minutes: int = _count(22, most=1000)

    # Calibrated to the 8.6 to 8.8 hours of the American Time Use Survey.
    adult_sleep_minutes: int = Field(505, ge=240, le=720)
    child_sleep_minutes: int = Field(570, ge=240, le=720)
    # On a day off, the whole night moves this much later.
    lie_in_minutes: int = Field(70, ge=0, le=180)
    # Points lost an hour, out of 100, in the order rest, food, company, fun: three meals and one night a day.
    need_drain_per_hour: tuple[_Drain, _Drain, _Drain, _Drain] = (4, 8, 4, 4)

    # People mostly stop for those they know.
    street_chat_percent_friend: int = Field(70, ge=0, le=100)
    street_chat_percent_stranger: int = Field(22, ge=0, le=100)
    # Keeps a walk through a crowd from becoming one long chat.
    minutes_between_chats: int = _count(55, least=5)
    chat_company_points: int = Field(4, ge=0, le=100)
    # Ties run from 0 to 1000; strangers who click gain twice this, and are friends after four or five chats.
    tie_gain_per_chat: int = Field(25, ge=0, le=1000)
    friendship_strength: int = Field(200, ge=1, le=1000)
    # Of ordinary pairs of one age, those who can become friends. Calibrated to the clustering of villages.
    click_percent: int = _percent(35, 1000)
    # Without a chat, an acquaintance is forgotten in two weeks.
    tie_loss_per_night: int = Field(8, ge=0, le=1000)
    # A friendship loses only a point and this fraction of itself, so it outlasts months apart.
    friendship_loss_divisor: int = _count(300, most=10_000)
    # Of chats between friends with no news to tell.
    invitation_percent: int = Field(22, ge=0, le=50)
    favour_percent: int = Field(22, ge=0, le=50)
    # Of chats with no news or request: a friend is told what is on the speaker's mind, if anything is.
    confiding_percent: int = _percent(35)
    # Of the rest, unless they would quarrel: the speaker tells of their past, and not of a view.
    reminiscing_percent: int = _percent(70)
    # Liking, from -100 to 100, that is won or lost. A slight weighs more than a kindness.
    chat_liking: int = _feeling(2)
    quarrel_liking: int = _feeling(-18)
    kept_promise_liking: int = _feeling(8)
    broken_promise_liking: int = _feeling(-25)
    agreed_liking: int = _feeling(4)
    refused_liking: int = _feeling(-10)
    reconciled_liking: int = _feeling(35)
    # The morning's intention adds this much of all options' weight: it is often kept, but is no promise.
    intention_pull_percent: int = _percent(45, 1000)
    # Opinions further apart than this start a quarrel; closer ones each move by this fraction of the gap.
    quarrel_gap: int = _count(85, most=200)
    persuasion_divisor: int = _count(8, least=2)
    # Each night closes this fraction of the gap to one's natural opinion, so that people stay recognisable.
    opinion_return_divisor: int = _count(8)
    # News has its full pull for this long, and none after three times as long.
    news_pull_minutes: int = _count(24 * 60)
    # One story should colour an opinion, not replace it.
    opinion_per_pull_percent: int = _percent(35)
    # What is left of its pull once the resident has been there.
    already_went_percent: int = _percent(15)
    # Older news is no longer brought up.
    news_fresh_minutes: int = _count(2 * 24 * 60, least=0)

    # A point of importance keeps a memory half a day longer.
    minutes_per_importance: int = _count(720, least=0)
    # Bounds on what a resident holds. Large cities get fewer memory slots; see new_world.py.
    memory_slots: int = Field(128, ge=8, le=4096)
    tie_slots: int = Field(16, ge=8, le=256)
    # Half of these stay free for the town's own talk. Heads grow to hold all that a user or a scenario tells.
    story_slots: int = Field(12, ge=1, le=256)
    thoughts_kept: int = _count(8)
    lines_kept: int = _count(1500, least=10)

    # Four weeks a season lets a player see winter. Ages and births follow it; money goes by the day.
    days_per_year: int = _count(112, most=3650)
    # How much befalls residents in their private lives. At 0 nothing does, and nobody has an invented past.
    drama_percent: int = _percent(100, 1000)
    storyteller: Storyteller = "off"
    # Days in 100 with a random event, in the long run.
    calm_event_percent: int = _percent(15)
    eventful_event_percent: int = _percent(70)
    # One year's harvest makes food's supplies up to this much dearer or cheaper than another's.
    harvest_spread_percent: int = _percent(8, 50)

    # An ordinary day's work. With the jobs' pay, it gives about the median US wage of the 2010s.
    base_wage_cents: int = _count(11_000, least=1000)
    # Each 1% on the price loses this many percent of outside orders. It is what anchors prices.
    outside_elasticity: int = _count(3, most=6)
    # Food from out of town costs this much of the usual price, which puts a ceiling on the market's.
    import_price_percent: int = _count(135, least=100, most=1000)
    # Enough to sell through a weekend on which nobody works.
    stock_days: int = _count(5, least=3, most=60)
    price_review_days: int = _count(3)
    # Owners may change a price or a wage by a small or a large step.
    small_step_percent: int = _count(2, most=20)
    large_step_percent: int = _count(10, most=50)
    # Margins, of the price, below which a firm wants a higher price and above which it wants to grow.
    thin_margin_percent: int = _percent(8)
    fat_margin_percent: int = _percent(20)
    # Beyond this, customers would go to the next town, however little there is to be had here.
    most_margin_percent: int = _percent(40)
    # Below the first, owners must bid for staff; above the second, they can cut pay. Calibrated.
    tight_unemployment_percent: int = _percent(5)
    slack_unemployment_percent: int = _percent(8)
    # About 3.5% of US jobs end in a month, and a spell without one lasts about two months.
    quits_per_million_days: int = _count(1100, least=0)
    job_offers_per_million_days: int = _count(26_000, least=0, most=1_000_000)
    # A minute's walk each way is worth this much a day: about half the wage, as in studies of commuting.
    commute_cents: int = _count(25, least=0, most=10_000)
    # Each day, of the posts that the town's own unemployed could not fill, the share that draws a newcomer.
    drawn_to_town_percent: int = _percent(4)
    # In days of wages. A charge of a few percent repays it within a year.
    filter_cost_days: int = _count(6, most=365)
    # In days of wages: what a firm keeps in hand, and the most that the bank will lend it.
    firm_cash_days: int = _count(10, most=365)
    firm_credit_days: int = _count(15, least=0, most=365)

    # Of what is left after rent and food. The rest is saved.
    spending_percent: int = _percent(75)
    # Of their usual pleasures, what a household allows itself while one of its adults is out of work.
    jobless_spending_percent: int = _percent(35)
    # Savings beyond this many days' income are spent over a year, so wealth does not grow without end.
    nest_egg_days: int = _count(60, least=0, most=3650)
    # In days of income: cash kept at home, and the most that the bank will lend a household.
    household_cash_days: int = _count(14, most=365)
    household_credit_days: int = _count(20, least=0, most=365)
    # Pocket money builds up for this long, and a visit takes this much of one's share. Calibrated.
    pocket_days: int = _count(5, most=365)
    spent_a_visit_percent: int = _percent(10)
    # Of money spent on things for the house, the part that goes to the local factory.
    local_wares_percent: int = _percent(17)
    # The rest is ordered through the market, at a grocer's usual net margin.
    resale_margin_percent: int = _percent(2)
    larder_days: int = _count(5, least=2, most=60)
    # A quarter of a modest income.
    bed_rent_cents: int = _count(1000)
    # About half of homes belong to someone who lives in them, as in Germany.
    owner_occupied_percent: int = _percent(45)
    # A move must save this share of a day's costs to be worth the trouble.
    worth_moving_percent: int = _percent(20)
    # Out of work for this long, people think of leaving town.
    patience_days: int = _count(120)

    # For 365 days, however long the town's year is.
    deposit_interest_percent: int = _percent(1)
    bond_interest_percent: int = _percent(3)
    loan_interest_percent: int = _percent(8)
    # Of deposits. The rest is lent out, which is why a run can empty the vault.
    reserve_percent: int = _percent(12)
    bank_capital_percent: int = _percent(8)
    # After emptying their account, people keep their money at home for this long.
    wary_days: int = _count(14, most=3650)
    # Bonds sold in a hurry fetch this much less.
    fire_sale_loss_percent: int = _percent(10, 90)

    # A day. Pensions come from the national government, which is part of the outside world.
    pension_cents: int = _count(4200, least=0)
    child_benefit_cents: int = _count(500, least=0)
    # In debt by this many days' spending, the town can pay only four fifths of wages and benefits.
    austerity_days: int = _count(90)
    # In days of spending: a mayor acts when the treasury is heading below the first or above the second.
    least_reserve_days: int = Field(-5, ge=-365, le=0)
    most_reserve_days: int = _count(20, most=365)
    # Elections come once a year, but in very short years no oftener than this.
    shortest_term_days: int = _count(56, least=3)

    # An hour among people who are all ill. Left alone, a case gives fewer than one more.
    contagion_per_million: int = _count(7000, least=0)
    # Cases from out of town, for each resident and day; the season multiplies it.
    imported_cases_per_million: int = _count(250, least=0)
    incubation_hours: int = _count(40)
    illness_hours: int = _count(120)
    immunity_days: int = _count(150, least=0, most=3650)
    # Health, out of 100, that a bout takes and that a doctor gives back. It endangers only the frail.
    fever_points: int = _percent(25)
    treatment_points: int = _percent(15)
    frail_below_points: int = _percent(55)
    # Smoke from a factory carries this far.
    smoke_tiles: int = _count(40, most=400)
    # For each point of foul air at home, health settles this many hundredths of a point lower.
    smoke_harm_percent: int = _percent(40)

    # Twelve years of full attendance take a child from 10 points of skill to about 60.
    skill_per_school_year: int = _count(420, least=0)
    # With fewer teachers than one for this many, pupils learn less. It is about the OECD's ratio.
    pupils_a_teacher: int = _count(12, most=1000)
    # Of what school teaches, so that experience counts for something.
    work_teaches_percent: int = _percent(6)
    # A year. Calibrated so that births roughly replace deaths.
    courtship_percent: int = _percent(70, 1000)
    family_thoughts_percent: int = _percent(55, 1000)
    # Within the range that surveys find.
    same_sex_percent: int = _percent(8)
    largest_age_gap: int = _percent(12)
    most_children: int = _percent(4, 12)
    # Of the family's savings. With estates, it is how advantage passes down.
    coming_of_age_gift_percent: int = _percent(15)
    # Deaths a year at 30; they double every eight years (Gompertz).
    deaths_per_million_at_thirty: int = _count(700, least=0)

    # An opinion of a cause this low is a grievance; it is given up again above the second.
    grievance_opinion: int = Field(-50, ge=-100, le=100)
    appeased_opinion: int = Field(-25, ge=-100, le=100)
    # Of income: what rent and tax can take before they rankle. Both are a little under the usual.
    bearable_rent_percent: int = _percent(25)
    bearable_tax_percent: int = _percent(22)
    # A concession lifts members' opinion by this much, which is enough for most to go home.
    relief_points: int = _percent(35)
    # Movements that reached 3.5% of a population have rarely been ignored (Chenoweth).
    protest_percent: int = _percent(4)
    days_between_protests: int = _count(21)
    # Of the staff of a firm: with this many in the movement for wages, they vote on a strike.
    strike_percent: int = _percent(30)
    strike_days: int = _count(2, most=30)
    # Of those who have fallen out, for each day.
    dispute_percent: int = _percent(3)
    # Crushes, feuds and other concerns at the start. The default town asks for some; see beginnings.py.
    intrigues: int = _count(0, least=0, most=1000)
    # For each waking hour, the chance that a concern of middling stakes comes to a decision.
    intrigue_percent: int = _percent(15)
    damages_cents: int = _count(6000, least=0)

    # Days in 100 on which a small town coins an expression or begins a custom.
    coinage_percent: int = _percent(20)
    # A way must be met this much oftener than one's own before one thinks of changing.
    conversion_lead: int = _count(4, most=100)
    # A new way counts double for this long, or nothing could ever replace an old one.
    novelty_days: int = _count(28, least=0)
    # Standing lost, out of 100, for breaking a norm that one's friends keep.
    norm_penalty: int = _percent(4)
    # Missing a custom this many times running ends it for that resident.
    lapses_allowed: int = _count(5, most=100)

    def changed(self, constants: Mapping[str, object]) -> "Constants":
        """A copy with those constants set. Numbers may be given as text."""
        if unknown := sorted(constants.keys() - type(self).model_fields.keys()):
            close = difflib.get_close_matches(unknown[0], type(self).model_fields, cutoff=0.4)
            advice = f"Did you mean {' or '.join(close)}?" if close else "`citysim configure` lists them."
            raise CitySimError(f"There is no constant called {unknown[0]!r}. {advice}")
        try:
            return Constants.model_validate(
                self.model_dump() | {name: _parsed(value) for name, value in constants.items()}
            )
        except ValidationError as error:
            first = error.errors()[0]
            name = first["loc"][0]
            is_list = isinstance(getattr(self, str(name)), tuple)
            advice = "Give four numbers from 0 to 100, such as 4,8,4,4" if is_list else first["msg"]
            raise CitySimError(f"{constants[str(name)]!r} will not do for {name}: {advice}.") from error


def _parsed(value: object) -> object:
    if not isinstance(value, str):
        return value
    if "," in value:
        return value.split(",")
    return int(value) if value.isascii() and value.isdigit() and len(value) < 19 else value
