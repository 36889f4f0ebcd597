from statistics import NormalDist, fmean, stdev

import pytest

import cupola
from cupola.results.statistics import Estimate, chance_of, mean_of


def test_a_sampled_mean_has_the_usual_interval(desk):
    sample = cupola.simulate(cupola.load_game("patrol.yaml"), 400, seed=1, jobs=1)
    seen = [int(each) for each, count in sample.watch["living"].amounts.items() for _ in range(count)]
    spread = NormalDist(fmean(seen), stdev(seen) / 20)
    assert mean_of(sample, "living").interval == pytest.approx((spread.inv_cdf(0.025), spread.inv_cdf(0.975)))


def test_exact_odds_have_no_interval_and_only_a_number_has_a_mean(desk):
    odds = cupola.odds(cupola.load_game("patrol.yaml"))
    assert chance_of(odds, "ablaze", "true") == Estimate(odds.watch["ablaze"][True])
    assert mean_of(odds, "living") == Estimate(odds.watch["living"].mean)
    assert mean_of(odds, "ablaze") is None
