"""The question that any table asks when it gives one id twice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from spawnwright.model.text import spans_text
from spawnwright.storage.sheets.plan import Answer, OpenQuestionError, Options, Question

_MOST_LISTED = 200


def refuse_repeats(
    rows: Mapping[str, Sequence[int]], options: Options, merging: str = "", *, may_be_nights: bool = False
) -> None:
    """`rows` are where each id is given, and `merging` labels that answer, if this kind of table has it."""
    repeats = [f"'{key[:80]}' in rows {spans_text(numbers)}" for key, numbers in rows.items() if len(numbers) > 1]
    if not repeats or options.repeats in ("first", "last") or (merging and options.repeats == "merge"):
        return
    more = f"; and {len(repeats) - _MOST_LISTED:,} more" if len(repeats) > _MOST_LISTED else ""
    answers = [
        Answer("Keep first", replace(options, repeats="first")),
        Answer("Keep last", replace(options, repeats="last")),
    ]
    advice = "Change them, or use --repeats first or --repeats last."
    if merging:
        answers.append(Answer(merging, replace(options, repeats="merge")))
        advice += f" To {merging.lower()}, use --repeats merge."
    if may_be_nights:
        answers.insert(0, Answer("Read as nights", replace(options, kind="nights", mapping=())))
        advice += " If it is a wave table, use --as nights."
    question = Question(f"Ids are repeated: {'; '.join(repeats[:_MOST_LISTED])}{more}.", tuple(answers))
    raise OpenQuestionError(question, advice)
