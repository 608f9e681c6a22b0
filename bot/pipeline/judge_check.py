"""`doctor`'s check of the judge. Its requests hold no repository's text, and are not cached."""

from collections.abc import Iterator

from bot.judge.asking import ask
from bot.judge.client import Client
from bot.judge.trials import TRIALS, Trial
from bot.match.decide import is_sure
from bot.pipeline.doctor import Finding
from bot.settings import Settings
from bot.values.rulings import Consultation


def check_judge(settings: Settings) -> Iterator[Finding]:
    if not (endpoint := settings.judge):
        yield Finding("ok", "none is set, so no text goes to a language model")
        return
    client, mistakes = Client(endpoint), []
    for trial in TRIALS:
        consultation = ask(client, trial.question)
        if consultation.result == "failed":
            fix = "Until it answers, the offline verdicts stand."
            yield Finding("problem", f"{endpoint.model}: {consultation.problem}", fix)
            return
        if mistake := _mistake(trial, consultation):
            mistakes.append(f"{trial.name}: {mistake}")
    score = f"{len(TRIALS) - len(mistakes)} of {len(TRIALS)} known cases right"
    if mistakes:
        text = "\n".join([f"{endpoint.model} is too weak to trust: {score}", *mistakes])
        yield Finding("warning", text, "Name a larger model, or unset TFTRIAGE_JUDGE_URL.")
    else:
        yield Finding("ok", f"{endpoint.model}: {score}")


def _mistake(trial: Trial, consultation: Consultation) -> str | None:
    if not (ruling := consultation.ruling):
        return consultation.problem
    chosen = ruling.choice if is_sure(ruling) else None
    if chosen == trial.right:
        return None
    return "it chose a report that is no repeat" if chosen else "it missed the repeat"
