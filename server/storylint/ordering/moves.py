"""The moves that the order rule proposes."""

from collections.abc import Iterator
from itertools import chain, islice

from storylint.document import can_move, can_reach
from storylint.ordering.destination import destination
from storylint.ordering.own import own_moves
from storylint.ordering.premature import premature_sentences
from storylint.ordering.proposals import Move, Whole
from storylint.ordering.ranker import Ranker, ranker_for
from storylint.ordering.runs import EARLIER, LATER, Run, candidate_runs, with_followers
from storylint.ordering.storyline import Storyline, storyline_of
from storylint.ordering.vacancies import awaited_runs
from storylint.ordering.wholes.choice import misplaced_wholes
from storylint.story.analysis import Analysis
from storylint.story.metrics.flow import position

# More than this at once is a wall of squiggles; the rest show as these are dealt with.
MAX_MOVES = 10


def _move(story: Storyline, run: Run, is_sure: bool = True) -> Move:
    gap = destination(story, run) if can_move(story.analysis.document, run.first, run.tail) else None
    return Move(run.first, run.tail, story.categories[run.category], run.direction == LATER, gap, is_sure)


def _surest_first(story: Storyline, ranker: Ranker) -> Iterator[Move]:
    likely = ranker.misplaced(story, list(candidate_runs(story)))
    taken: set[int] = set()
    # A run goes together, so it outranks its own members.
    for odds, run in sorted(likely, key=lambda pair: (pair[1].first - pair[1].last, -pair[0])):
        members = range(run.first, run.tail + 1)
        if taken.isdisjoint(members) and (move := _move(story, run, odds >= ranker.sure)).gap:
            taken.update(members)
            yield move


def editor_moves(analysis: Analysis, ranker: Ranker | None = None) -> list[Move]:
    """The few that an editor would make."""
    ranker = ranker or ranker_for(analysis)
    return list(islice(_surest_first(storyline_of(analysis), ranker), MAX_MOVES))


def premature_moves(analysis: Analysis) -> Iterator[Move]:
    """Each puts a sentence after what introduces it."""
    story = storyline_of(analysis)
    for found in premature_sentences(story):
        category = story.categories[int(story.probabilities[found.index].argmax())]
        yield Move(found.index, found.index, category, True, found.gap, is_sure=False, pointer=found.words)


def awaited_moves(analysis: Analysis) -> Iterator[Move]:
    """Each puts a run under the heading that promises it and has nothing yet."""
    story = storyline_of(analysis)
    for run, under in awaited_runs(story):
        if can_move(analysis.document, run.first, run.tail) and can_reach(analysis.document, run.first, under):
            category, is_early = story.categories[run.category], run.direction == LATER
            yield Move(run.first, run.tail, category, is_early, under, is_sure=False, is_awaited=True)


def paper_moves(analysis: Analysis) -> Iterator[Move]:
    """One for each count of SCF, outside summaries, timelines and tables."""
    story, placed = storyline_of(analysis), 0
    for column, category in enumerate(story.categories):
        for index in analysis.outside_band[category]:
            if story.is_body[index]:
                is_early = bool(position(index, len(story)) < story.means[column])
                run = with_followers(story, index, index, column, LATER if is_early else EARLIER)
                # Finding a place costs time in proportion to the text, so a huge one gets places for its first few.
                placed += 1
                gap = _move(story, run).gap if run and placed <= 5 * MAX_MOVES else None
                yield Move(index, run.tail if run and gap else index, category, is_early, gap)


def proposed_moves(analysis: Analysis) -> list[Whole | Move]:
    """The largest first. While a part is astray, no sentence that it holds or passes is judged, nor a doubtful one."""
    if analysis.profile.is_new_genre:
        return own_moves(analysis)[:MAX_MOVES] if analysis.is_scored else []
    if not analysis.is_scored:
        # The one part that still waits may be written already, in the wrong place.
        is_nearly_done = analysis.is_story and len(analysis.waiting) == 1
        return list(islice(awaited_moves(analysis), MAX_MOVES)) if is_nearly_done else []
    if analysis.settings.order == "paper":
        return list(paper_moves(analysis))
    moves: list[Whole | Move] = [*(wholes := misplaced_wholes(storyline_of(analysis)))]
    taken = {index for whole in wholes for index in whole.stirred}
    strays = (move for move in editor_moves(analysis) if move.is_sure or not wholes)
    for move in chain(strays, awaited_moves(analysis), premature_moves(analysis)):
        if len(moves) == MAX_MOVES:
            break
        if taken.isdisjoint(move.sentences):
            moves.append(move)
            taken.update(move.sentences)
    return moves
