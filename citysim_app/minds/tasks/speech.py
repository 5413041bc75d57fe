"""Puts a chat into words. What is said was decided by the world; the model only phrases it."""

import re
from dataclasses import dataclass
from functools import partial

from citysim_app.llm import WriteJob, Writing
from citysim_app.minds.checks import fact_check, word_checks
from citysim_app.minds.prompts.templates import END_OF_QUOTE, fill
from citysim_app.minds.running.context import PLAIN, RICH, Context
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import ATTEMPTS, again, bounds_in, write_checked
from citysim_app.minds.tasks.thoughts import in_first_person
from citysim_app.world.commands.model import Say
from citysim_app.world.social import manners, requests
from citysim_app.world.social.conversation import Act
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.population import Residents
from citysim_app.world.views.resident import Resident
from citysim_app.world.views.talk import Part

# Of the words that carry a topic or a request, the share that a line must keep. News is kept whole.
FAITHFUL_SHARE = 0.75
# A word from neither the scene nor its examples may colour a line, but several make a new claim.
# A small model needs only two for that.
MOST_ADDED_WORDS = {PLAIN: 1, RICH: 2}
# A reply that repeats this many words in a row says the opening again.
ECHOED_WORDS = 7
INVITATION_SCENES = {requests.AGREE: "accepts", requests.REFUSE: "declines"}
FAVOUR_SCENES = {requests.AGREE: "helps", requests.REFUSE: "refuses", requests.BARGAIN: "bargains"}
# By whether the opener, and then the other, thinks well of the topic.
OPINION_SCENES = {
    (True, True): "both_like",
    (True, False): "only_opener_likes",
    (False, True): "only_opener_dislikes",
    (False, False): "both_dislike",
}


@dataclass(frozen=True)
class Exchange:
    """An opening line and a reply."""

    opener: Resident
    other: Resident
    scene: str
    # The scene as the opener expects it, not knowing the other's mind.
    expected_scene: str
    facts: dict[str, str]  # what the opening has to mention
    story: int | None = None

    @property
    def matter(self) -> str:
        return " ".join(self.facts.values())


def exchanges(context: Context, opener: int) -> list[Exchange]:
    world, part = context.world, Part(context.world, opener)
    one, other = Resident(world, opener), Resident(world, part.partner)
    act, subject, reply = part.act, part.subject, Part(world, other.id).reply

    def about(topic: int) -> Exchange:
        first, second = (bool(Residents(world).opinions[who.id, topic] >= 0) for who in (one, other))
        key = world.rules.topics[topic].key
        facts = {"topic": context.frames.talk.topics.get(key, key)}
        return Exchange(one, other, OPINION_SCENES[first, second], OPINION_SCENES[first, first], facts)

    if act == Act.TELLS_NEWS:
        main = Exchange(one, other, "news", "news", {"news": Stories(world).text[subject]}, subject)
    elif act == Act.INVITES:
        scene = INVITATION_SCENES.get(reply, "declines")
        main = Exchange(one, other, scene, "accepts", {"when": "in the evening"})
    elif act == Act.ASKS_A_FAVOUR:
        scene = FAVOUR_SCENES.get(reply, "refuses")
        main = Exchange(one, other, scene, "helps", {"task": "move some furniture"})
    else:
        main = about(subject)
    topics = (context.seed("small talk", opener) + extra for extra in range(context.richness.exchanges - 1))
    return [main, *(about(topic % len(world.rules.topics)) for topic in topics)]


def _job(
    context: Context, exchange: Exchange, scene_name: str, so_far: str, stop: tuple[str, ...]
) -> WriteJob:
    frame = context.frames.talk
    names = {"name": exchange.opener.given_name, "other": exchange.other.given_name}
    scene = frame.scenes[scene_name]
    prompt = f'{fill(scene.note, names | exchange.facts)}\n{exchange.opener.given_name}: "{so_far}'
    seed = context.seed(f"line {len(so_far)}", exchange.opener.id)
    prefix = context.frames.preamble + scene.examples
    return WriteJob(prefix, prompt, frame.max_tokens, stop, frame.temperature, seed)


def _adds_little(context: Context, exchange: Exchange, job: WriteJob, text: str) -> bool:
    added = word_checks.stems(text) - word_checks.stems(job.prefix + job.prompt)
    scene = context.frames.talk.scenes[exchange.scene]
    return len(added) <= MOST_ADDED_WORDS[context.richness] + scene.own_words


def _in_character(context: Context, check_name: str, exchange: Exchange, text: str) -> bool:
    """The words of the story or the topic itself do not count against a line."""
    check = context.frames.talk.checks.get(check_name)
    given = word_checks.words_of(exchange.matter)
    return check is None or check.passes([word for word in word_checks.words_of(text) if word not in given])


def _speaks_to(listener: Resident, exchange: Exchange, text: str) -> bool:
    """A listener's name is set off by punctuation, unless the news is about them."""
    name = re.escape(listener.given_name)
    spoken_of = re.search(rf"\b{name}(?:'s)? \w|\b(?:for|to|with) {name}\b", text)
    return not spoken_of or not in_first_person(listener, exchange.matter)


def tells(news: str, speaker: Resident, listener: Resident, text: str) -> bool:
    pronouns = {speaker.name: "(I|me|my)", listener.name: "(you|your)"}
    return fact_check.is_retold(news, text, listener.given_name, pronouns)


def _opens(context: Context, exchange: Exchange, job: WriteJob, text: str) -> bool:
    gist = word_checks.stems(exchange.matter)
    faithful = len(gist & word_checks.stems(text)) >= FAITHFUL_SHARE * len(gist)
    opener = exchange.opener
    if "news" in exchange.facts:
        faithful = tells(exchange.matter, opener, exchange.other, text)
    names_itself = not in_first_person(opener, text) and in_first_person(opener, exchange.matter)
    fits = _in_character(context, context.frames.talk.scenes[exchange.scene].opening, exchange, text)
    fits = fits and _speaks_to(exchange.other, exchange, text)
    return fits and faithful and not names_itself and _adds_little(context, exchange, job, text)


def _replies(context: Context, exchange: Exchange, job: WriteJob, opening: str, text: str) -> bool:
    length = min(ECHOED_WORDS, max(len(word_checks.words_of(text)), len(word_checks.words_of(opening))))
    echoes = set(word_checks.runs(text, length)) & set(word_checks.runs(opening, length))
    fits = _in_character(context, context.frames.talk.scenes[exchange.scene].reply, exchange, text)
    fits = fits and _speaks_to(exchange.opener, exchange, text) and in_first_person(exchange.other, text)
    garbles = "news" in exchange.facts and fact_check.garbles(exchange.matter, text)
    return fits and not echoes and not garbles and _adds_little(context, exchange, job, text)


def _own_word(context: Context, speaker: Resident, slot: manners.Slot) -> str:
    """A local expression is the world's, like a name. It is put before the model's words and kept out of
    the prompt, where a small model takes it for a person."""
    word = manners.expression(context.world, speaker.id, slot)
    return f"{word[:1].upper()}{word[1:]}!" if word else ""


def _opening(conversation: int, exchange: Exchange, text: str) -> Say:
    one, other = exchange.opener.id, exchange.other.id
    return Say(conversation=conversation, speaker=one, listener=other, text=text, story=exchange.story)


def _reply(conversation: int, exchange: Exchange, text: str) -> Say:
    return Say(conversation=conversation, speaker=exchange.other.id, listener=exchange.opener.id, text=text)


def as_agents(context: Context, conversation: int, chat: list[Exchange]) -> Work[None]:
    """A call for each line, which knows the speaker's own mind and what they have just been told."""
    bounds = bounds_in(context.world, context.frames)
    for exchange in chat:
        greeting = _own_word(context, exchange.opener, manners.Slot.GREETING) * (exchange is chat[0])
        job = _job(context, exchange, exchange.expected_scene, "", END_OF_QUOTE)
        if not (opening := (yield from write_checked(job, bounds, partial(_opens, context, exchange, job)))):
            return
        yield _opening(conversation, exchange, f"{greeting} {opening}")
        exclamation = _own_word(context, exchange.other, manners.Slot.EXCLAMATION)
        so_far = f'{opening}"\n{exchange.other.given_name}: "'
        job = _job(context, exchange, exchange.scene, so_far, END_OF_QUOTE)
        fits = partial(_replies, context, exchange, job, opening)
        if not (reply := (yield from write_checked(job, bounds, fits))):
            return
        yield _reply(conversation, exchange, f"{exclamation} {reply}")


def as_script(context: Context, conversation: int, chat: list[Exchange]) -> Work[None]:
    """One call for both sides."""
    bounds = bounds_in(context.world, context.frames)
    for exchange in chat:
        greeting = _own_word(context, exchange.opener, manners.Slot.GREETING) * (exchange is chat[0])
        job = _job(context, exchange, exchange.scene, "", ("\n\n", f"\n{exchange.opener.given_name}:"))
        for _ in range(ATTEMPTS):
            writing: Writing = yield job
            other = re.escape(exchange.other.given_name)
            parsed = re.match(rf'([^"\n]+)"\n{other}: "([^"\n]+)"', writing.text)
            opening, reply = map(word_checks.tidy, parsed.groups()) if parsed else ("", "")
            sound = not word_checks.fault(opening, job, bounds) and not word_checks.fault(reply, job, bounds)
            opens = sound and _opens(context, exchange, job, opening)
            if opens and _replies(context, exchange, job, opening, reply):
                yield _opening(conversation, exchange, f"{greeting} {opening}")
                exclamation = _own_word(context, exchange.other, manners.Slot.EXCLAMATION)
                yield _reply(conversation, exchange, f"{exclamation} {reply}")
                break
            job = again(job)
