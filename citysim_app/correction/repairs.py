"""Go back to just before a choice or some words, and put it right. The old future stays as a branch."""

import contextlib
import re
import secrets
from collections.abc import Callable, Iterable
from dataclasses import dataclass

from citysim_app.correction.audit.findings import Words, speaker_of
from citysim_app.engine.city import City
from citysim_app.engine.explanations import Decision, WeighedOption
from citysim_app.errors import CitySimError
from citysim_app.minds.checks import word_checks
from citysim_app.minds.prompts import templates
from citysim_app.minds.prompts.labels import BEST_SCORE, Call, Situation
from citysim_app.minds.running.work import Work
from citysim_app.minds.running.writing import bounds_in, write_checked
from citysim_app.minds.tasks import deliberation
from citysim_app.minds.tasks.talk import soundness
from citysim_app.world.commands import Command, Overrule
from citysim_app.world.commands.model import Say
from citysim_app.world.core import clock
from citysim_app.world.decisions import custom_kinds, questions
from citysim_app.world.state.checks import check_resident, clean_text
from citysim_app.world.step.minute import step
from citysim_app.world.views.happenings import Stories
from citysim_app.world.views.resident import Resident

# What a repair says of the answer that it replaces.
REPLACED_SCORE = 2
# In the window the clock goes on while the model writes.
LONGEST_WRITING_MINUTES = 6 * clock.HOUR


def _log_at(city: City, tick: int) -> list[Command]:
    city.flush()
    return city.archive.commands(city.branch, tick, tick).get(tick, [])


def _redo(city: City, commands: Iterable[Command]) -> None:
    """The rest of a minute goes as it did, as far as it still can."""
    for command in commands:
        with contextlib.suppress(CitySimError):
            city.do(command)


@dataclass(frozen=True)
class Utterance:
    """A thought, a line of talk or a reflection in the current branch's past."""

    tick: int
    words: Words

    @property
    def resident(self) -> int:
        return speaker_of(self.words)

    @property
    def purpose(self) -> str:
        return {"think": "thought", "say": "talk", "reflect": "reflection"}[self.words.type]

    def call(self, city: City) -> Call | None:
        """The model's answer that gave these words. In older worlds a local greeting was put before it."""
        earliest = max(self.tick - LONGEST_WRITING_MINUTES, 0)
        for call in reversed(city.answers.calls(first_tick=earliest, last_tick=self.tick)):
            said = word_checks.tidy(call.answer)
            if call.purpose == self.purpose and said and (said in self.words.text or self.words.text in said):
                return call
        return None

    def rewind(self, city: City) -> list[Command]:
        """Returns what came after it in that minute, but for the rest of its own conversation."""
        log = _log_at(city, self.tick)
        if self.words not in log:
            raise CitySimError(f"Those words were not said at tick {self.tick} on branch {city.branch.name}.")
        place = log.index(self.words)
        city.rewind(self.tick)
        _redo(city, log[:place])
        chat = self.words.conversation if isinstance(self.words, Say) else None
        return [one for one in log[place + 1 :] if not (isinstance(one, Say) and one.conversation == chat)]

    def rewrite(self, city: City, text: str, *, by_model: bool = False, teach: bool = True) -> None:
        words = self.words.model_copy(update={"text": clean_text(text), "by_user": not by_model})
        words = words.model_copy(update={"recited": False}) if isinstance(words, Say) else words
        call, rest = self.call(city), self.rewind(city)
        city.do(words)
        _redo(city, rest)
        if teach and call and words.text != self.words.text:
            city.answers.add_labels([call.labelled(REPLACED_SCORE, words.text)])

    def strike_out(self, city: City, *, teach: bool = True) -> None:
        call = self.call(city)
        _redo(city, self.rewind(city))
        if teach and call:
            city.answers.add_labels([call.labelled(REPLACED_SCORE)])

    def ask_again(self, city: City) -> Work[str]:
        """Other words from the same prompt. The world is left as it is."""
        if (call := self.call(city)) is None:
            raise CitySimError("No prompt for these words is on record. Rewrite them instead.")
        world, words = city.world, self.words

        def fits(text: str) -> bool:
            if text in words.text:
                return False
            if not isinstance(words, Say) or words.story is None:
                return True
            speaker, listener = Resident(world, words.speaker), Resident(world, words.listener)
            return soundness.tells(Stories(world).text[words.story], text, f"{speaker.name} {listener.name}")

        return self._write_again(call, bounds_in(world, templates.load(city.prompts)), fits)

    def _write_again(self, call: Call, bounds: word_checks.Bounds, fits: Callable[[str], bool]) -> Work[str]:
        # Where one call wrote both sides, a line follows those before it.
        before, cue, _ = call.answer.partition(f': "{self.words.text}')
        if cue:
            call = call.model_copy(update={"prompt": f'{call.prompt}{before}: "'})
        elif isinstance(self.words, Say):
            # The prompt of a question holds its first word.
            call = call.model_copy(update={"prompt": re.sub(r'(?<=")[\w ]+\Z', "", call.prompt)})
        job = call.write_job(seed=secrets.randbelow(2**31))
        return (yield from write_checked(job, bounds, fits, is_free=True)) or ""


def utterances(city: City, resident: int, first_tick: int, last_tick: int) -> list[Utterance]:
    check_resident(city.world, resident)
    city.flush()
    log = city.archive.commands(city.branch, max(first_tick, 0), min(last_tick, city.tick))
    said = [Utterance(tick, words) for tick in sorted(log) for words in log[tick] if isinstance(words, Words)]
    return [utterance for utterance in said if utterance.resident == resident]


def find_utterance(city: City, resident: int, tick: int, text: str) -> Utterance:
    for utterance in utterances(city, resident, tick, tick):
        if utterance.words.text == text:
            return utterance
    raise CitySimError(f"Those words are not in the log of branch {city.branch.name}.")


@dataclass(frozen=True)
class Choice:
    """A decision in the current branch's past. It was settled in the minute that led to its tick."""

    resident: int
    decision: Decision

    def call(self, city: City) -> Call | None:
        """What the model was asked or, for instinct, would have been. None for habit."""
        decision, world = self.decision, city.world
        wording = questions.kinds(world)[decision.kind].wording(world)
        actions = tuple(dict.fromkeys(option.action for option in decision.options))
        if decision.source == "habit" or len(actions) < 2:
            return None
        if decision.prompt:
            earliest = max(decision.tick - clock.DAY, 0)
            asked = city.answers.calls(first_tick=earliest, last_tick=decision.tick, resident=self.resident)
            for call in reversed(asked):
                if call.options and decision.prompt.endswith(call.prompt):
                    return call
        news = {"news": decision.about} if questions.kinds(world)[decision.kind].occasion else {}
        job = deliberation.situation_job(
            world, templates.load(city.prompts), decision.kind, decision.facets, actions, news
        )
        return Call(
            tick=decision.tick,
            resident=self.resident,
            model="instinct",
            prefix=job.prefix,
            prompt=job.prompt,
            neutral_prompt=job.neutral_prompt,
            options=tuple(wording[action] for action in actions),
            answer=wording[max(decision.options, key=lambda option: option.answer).action],
            situation=Situation(kind=decision.kind, facets=decision.facets, actions=actions),
        )

    def _wording(self, city: City, option: int) -> str:
        wording = questions.kinds(city.world)[self.decision.kind].wording(city.world)
        return wording[self.decision.options[option].action]

    def rewind(self, city: City) -> None:
        """To the end of the minute before."""
        before = self.decision.tick - 1
        log = _log_at(city, before)
        city.rewind(max(before, 0))
        _redo(city, log)

    def overrule(self, wanted: WeighedOption) -> Overrule:
        kind, tick = self.decision.kind, self.decision.tick
        return Overrule(
            resident=self.resident, kind=kind, action=wanted.action, target=wanted.target, until_tick=tick
        )

    def choose(self, city: City, option: int, *, teach: bool = True) -> None:
        """`option` counts from 0."""
        decision, tick = self.decision, self.decision.tick
        if not 0 <= option < len(decision.options):
            raise CitySimError(f"That decision had {len(decision.options)} options. Choose one of them.")
        if decision.kind in custom_kinds.former(city.world):
            raise CitySimError(
                f"That choice was made under earlier rules, and today's have no {decision.kind} decision. "
                "Rewind to before it instead."
            )
        overrule = self.overrule(decision.options[option])
        call, after = self.call(city), _log_at(city, tick)
        self._rehearse(city, overrule, after)
        self.rewind(city)
        city.do(overrule)
        if tick:
            city.step()
        _redo(city, after)
        if teach and call and (revision := self._wording(city, option)) in call.options:
            score = BEST_SCORE if revision == call.answer else REPLACED_SCORE
            city.answers.add_labels([call.labelled(score, revision)])

    def _rehearse(self, city: City, overrule: Overrule, after: list[Command]) -> None:
        """On a copy, so that a repair that would not take leaves no branch behind."""
        before = self.decision.tick - 1
        world = city.past(max(before, 0), applied=None if before >= 0 else 0)
        overrule.apply(world)
        if before >= 0:
            step(world)
        for command in after:
            with contextlib.suppress(CitySimError):
                command.apply(world)
        settled = (happening.columns for happening in world.happenings if happening.kind == "decision")
        if not any(rows["overruled"][rows["resident"] == self.resident].any() for rows in settled):
            if note := city.recomputed_note(self.decision.tick) or city.recomputed_note(max(before, 0)):
                raise CitySimError(f"{note} That choice no longer comes up. Rewind to before it instead.")
            raise CitySimError("That choice came with the founding of the town, and cannot be changed.")

    def ask_again(self, city: City) -> Work[int]:
        """The option that the model now puts first, corrections included. The world is left as it is."""
        if (call := self.call(city)) is None:
            raise CitySimError("Habit made this choice, and no model was asked. Choose an option yourself.")
        offered = [self._wording(city, option) for option in range(len(self.decision.options))]
        return self._score_again(call, templates.load(city.prompts), offered)

    def _score_again(self, call: Call, prompts: templates.Frames, offered: list[str]) -> Work[int]:
        log_odds = deliberation.log_odds_of(prompts, (yield call.score_job))
        by_option = dict(zip(call.options, log_odds.tolist(), strict=True))
        return max(range(len(offered)), key=lambda option: by_option.get(offered[option], -(2**31)))
