"""A lead's changes to a profile's categories. Each gives a new profile, with its statistics carried over."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import astuple, replace

import numpy as np

from storylint.errors import StorylintError
from storylint.library.genre.examples import FEWEST_EXAMPLES, fit_detector
from storylint.model.encoder import Model
from storylint.profile.genre import Guide, Pair, Section
from storylint.profile.headings import key_of
from storylint.profile.own import MOST_CATEGORIES, category_name, own_advice
from storylint.profile.types import MARKER_KINDS, Distribution, Profile, Spread, metric_name, spoken
from storylint.rules import DECLARED
from storylint.settings.layer import require_known
from storylint.story.metrics.sequence import NONE

# Today's category -> what it becomes. One that is left out is dropped.
Names = Mapping[str, str]


def category_of(profile: Profile, typed: str) -> str:
    """As `Prior_Art`, or as "prior art"."""
    known = {category.casefold(): category for category in profile.categories}
    if found := known.get(typed.casefold()) or known.get(category_name(typed).casefold()):
        return found
    require_known(typed, profile.categories, "category", profile.name)
    return typed


def _own(profile: Profile, typed: str) -> str:
    if (category := category_of(profile, typed)) not in profile.own:
        raise StorylintError(
            f"{category} is one of the model's own categories, so it cannot be renamed, merged or dropped. "
            f"To hear nothing of it, make it optional, or turn off depth/{category} and order/{category} in `severity`."
        )
    return category


def _new_name(profile: Profile, typed: str) -> str:
    if not (name := category_name(typed)):
        raise StorylintError(f"'{typed}' cannot name a category. Give a word or two.")
    if name.casefold() in map(str.casefold, profile.categories):
        raise StorylintError(f"{profile.name} has a category {name} already. Choose another name, or merge the two.")
    return name


def _without_headings(profile: Profile, headings: Sequence[str], taker: str) -> Profile:
    """A heading names one category, so the others give these up, unless one of them usually goes by it."""
    if wordless := [heading for heading in headings if not key_of(heading)]:
        raise StorylintError(f"'{wordless[0]}' cannot be a heading. Give a word or two.")
    keys, advice = set(map(key_of, headings)), dict(profile.advice)
    for category in (category for category in profile.own if category != taker):
        own = advice[category].whole_headings
        if own and key_of(own[0]) in keys:
            raise StorylintError(f"“{own[0]}” is the heading of {category}. Choose another, or merge the two.")
        advice[category] = replace(advice[category], whole_headings=tuple(h for h in own if key_of(h) not in keys))
    return replace(profile, advice=advice)


def _guide_with(guide: Guide, names: Names, members: Mapping[str, list[str]]) -> Guide:
    """A merged category stands where its first member did, and precedes only what all of its members did."""
    firsts = {own[0]: name for name, own in members.items()}
    sections = (Section(s.heading, tuple(firsts[c] for c in s.categories if c in firsts)) for s in guide.sections)
    precedes = {
        name: tuple(
            later for later, others in members.items() if all(set(others) <= {*guide.precedes.get(c, ())} for c in own)
        )
        for name, own in members.items()
    }
    pairs = (Pair(names.get(pair.trouble, ""), names.get(pair.answer, "")) for pair in guide.pairs)
    return replace(
        guide,
        sections=tuple(section for section in sections if section.categories),
        precedes={name: later for name, later in precedes.items() if later},
        thin={names[category]: share for category, share in guide.thin.items() if category in names},
        threads=tuple(dict.fromkeys(p for p in pairs if p.trouble and p.answer and p.trouble != p.answer)),
    )


def _pooled(profile: Profile, members: Sequence[str]) -> Spread:
    if len(members) == 1:
        return profile.positions[members[0]]
    means, deviations = np.array([astuple(profile.positions[category]) for category in members]).T
    weights = [profile.metrics[metric_name(category)].mean + 1e-6 for category in members]
    mean = float(np.average(means, weights=weights))
    variance = float(np.average(deviations**2 + (means - mean) ** 2, weights=weights))
    return Spread(round(mean, 4), round(variance**0.5, 4))


def _with_metrics(profile: Profile, earlier: Profile, members: Mapping[str, list[str]]) -> Profile:
    """Densities add up. So, near enough, do their quantiles."""
    sources = {**members, **{kind: [kind] for kind in MARKER_KINDS}}
    sums = np.array(
        [[old in map(metric_name, sources.get(new, ())) for old in earlier.metrics] for new in profile.subjects], float
    )
    covariance = (sums @ np.array(earlier.covariance) @ sums.T).round(8)
    table = sums @ np.array([astuple(usual) for usual in earlier.metrics.values()])
    table[:, 1] = np.sqrt(np.diag(covariance).clip(0))
    metrics = zip(map(metric_name, profile.subjects), table.round(4).tolist(), strict=True)
    return replace(
        profile,
        metrics={name: Distribution(*figures) for name, figures in metrics},
        covariance=tuple(map(tuple, covariance.tolist())),
    )


def _remapped(profile: Profile, changes: Names) -> Profile:
    """`changes` gives an empty name to drop a category."""
    names = {c: changes.get(c, c) for c in profile.positions if changes.get(c, c)}
    # A category that keeps its name comes first among its members.
    members = {new: sorted((c for c in names if names[c] == new), key=new.__ne__) for new in names.values()}
    trigrams = Counter[str]()
    for trigram, count in profile.trigrams.items():
        trigrams[" ".join(changes.get(symbol, symbol) or NONE for symbol in trigram.split())] += count
    advice = {c: own for c, own in profile.advice.items() if c not in profile.own}
    own = tuple(dict.fromkeys(names[c] for c in profile.own if c in names))
    for name in own:
        headings = tuple(dict.fromkeys(h for c in members[name] for h in profile.advice[c].whole_headings))
        advice[name] = replace(profile.advice[members[name][0]], whole_headings=headings)
    former = {old: changes.get(now, now) for old, now in profile.former_names.items()} | dict(changes)
    changed = replace(
        profile,
        own=own,
        advice=advice,
        required=tuple(dict.fromkeys(names[c] for c in profile.required if c in names)),
        positions={name: _pooled(profile, old) for name, old in members.items()},
        trigrams=dict(sorted(trigrams.items())),
        guide=_guide_with(profile.guide, names, members),
        found_in={
            n: max(known) for n in own if (known := [profile.found_in[c] for c in members[n] if c in profile.found_in])
        },
        head=profile.head and replace(profile.head, classes=tuple(names.get(c, "") for c in profile.head.classes)),
        detectors={names[c]: detector for c, detector in profile.detectors.items() if c in names},
        former_names={old: now for old, now in former.items() if now and old not in members},
    )
    return _with_metrics(changed, profile, members)


def rename(profile: Profile, old: str, new: str) -> Profile:
    """The new name becomes its usual heading, and the old headings still count."""
    category, heading = _own(profile, old), " ".join(spoken(new).split())
    name = category_name(new) if category_name(new).casefold() == category.casefold() else _new_name(profile, new)
    profile = _without_headings(profile, [heading], category) if profile.advice[category].whole_headings else profile
    profile = _remapped(profile, {category: name})
    earlier = profile.advice[name]
    fresh = own_advice(name, (heading, *earlier.whole_headings) if earlier.whole_headings else ())
    advice = replace(earlier, noun=fresh.noun, whole_headings=fresh.whole_headings)
    sections = (
        replace(s, heading=heading) if s.heading and s.categories == (name,) else s for s in profile.guide.sections
    )
    return replace(
        profile, advice=profile.advice | {name: advice}, guide=replace(profile.guide, sections=tuple(sections))
    )


def merge(profile: Profile, one: str, into: str) -> Profile:
    if (category := _own(profile, one)) == (home := _own(profile, into)):
        raise StorylintError(f"{category} cannot be merged into itself. Name two categories.")
    return _remapped(profile, {category: home})


def drop(profile: Profile, typed: str) -> Profile:
    if len(profile.positions) == 1:
        raise StorylintError(f"{profile.name} has only one category left, which cannot be dropped.")
    return _remapped(profile, {_own(profile, typed): ""})


def set_required(profile: Profile, typed: str, is_required: bool) -> Profile:
    category = category_of(profile, typed)
    required = tuple(c for c in profile.positions if (is_required if c == category else c in profile.required))
    if not profile.is_new_genre and set(required) <= set(profile.own):
        raise StorylintError(f"A profile of the {profile.genre} genre must require one of that genre's categories.")
    # An optional category that the genre calls thin would still be asked for.
    thin = {c: share for c, share in profile.guide.thin.items() if is_required or c != category}
    return replace(profile, required=required, guide=replace(profile.guide, thin=thin))


def add(
    profile: Profile, typed: str, headings: Sequence[str], examples: Sequence[str], after: str | None, model: Model
) -> Profile:
    """It is known by its name as a heading, by any other headings, and by sentences like the examples."""
    name, guide = _new_name(profile, typed), profile.guide
    if 0 < len(examples) < FEWEST_EXAMPLES:
        raise StorylintError(f"One example says too little of {name}. Give a few different sentences, or none.")
    if len(profile.own) >= MOST_CATEGORIES:
        raise StorylintError(f"{profile.name} has {MOST_CATEGORIES} categories of its own, which is the most.")
    before = category_of(profile, after) if after else guide.order[-1]
    place = 1 + next(index for index, section in enumerate(guide.sections) if before in section.categories)
    advice = own_advice(name, (" ".join(spoken(typed).split()), *headings))
    profile = _without_headings(profile, advice.whole_headings, name)
    sections = (*guide.sections[:place], Section(advice.whole_headings[0], (name,)), *guide.sections[place:])
    mean = max(profile.positions[c].mean for section in sections[:place] for c in section.categories)
    detectors = {name: fit_detector(model.read_all(examples), model.fitted)} if examples else {}
    added = replace(
        profile,
        own=(*profile.own, name),
        positions=profile.positions | {name: Spread(round(mean + 0.01, 4) if after else max(mean, 0.99), 0.25)},
        advice=profile.advice | {name: replace(advice, noun=spoken(typed).lower()) if examples else advice},
        guide=replace(guide, sections=sections),
        detectors=profile.detectors | detectors,
        former_names={old: now for old, now in profile.former_names.items() if old != name},
    )
    return _with_metrics(added, profile, {category: [category] for category in profile.positions})


def add_thread(profile: Profile, trouble: str, answer: str) -> Profile:
    if (pair := Pair(category_of(profile, trouble), category_of(profile, answer))).trouble == pair.answer:
        raise StorylintError(f"{pair.trouble} cannot answer itself. Name two categories.")
    profile = replace(profile, guide=replace(profile.guide, threads=tuple(dict.fromkeys((*profile.guide.pairs, pair)))))
    return set_rule(profile, "thread/cause" if profile.guide.plot.is_repair else "thread/problem", True)


def set_rule(profile: Profile, name: str, suits: bool) -> Profile:
    optional = {own: rule for own, rule in DECLARED.items() if rule.is_optional}
    require_known(name, optional, "rule that a profile chooses called", profile.name)
    rules = (own for own, rule in optional.items() if (suits if own == name else rule.is_for(profile.guide)))
    return replace(profile, guide=replace(profile.guide, rules=tuple(sorted(rules))))
