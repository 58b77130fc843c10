"""Tells which of several objects make one stand-in for a plant, as a ball on a stick does."""

from collections.abc import Mapping, Sequence

import numpy as np
from bpy.types import Object

from .site import Site

GAP = 0.15  # Parts that are no further apart than this share of their height touch.


def shares(site: Site, hosts: Sequence[Object]) -> dict[Object, Mapping[str, object]]:
    """The values for each host. The widest part of a stand-in carries its plant, and the others show nothing."""
    hosts = [ob for ob in hosts if ob in site.places]
    if not hosts:
        return {}
    low, high = np.array([site.box(ob) for ob in hosts]).swapaxes(0, 1)
    middles, sizes = (low + high) / 2, high - low
    widths, is_free = sizes[:, :2].mean(axis=1), np.ones(len(hosts), bool)
    found = dict[Object, Mapping[str, object]]()
    for first in (place for place in np.argsort(-widths, kind="stable") if is_free[place]):
        is_inside = np.linalg.norm((middles - middles[first])[:, :2], axis=1) < widths[first] * 0.4
        is_free[first], parts = False, np.flatnonzero(is_inside & is_free)
        parts = parts[parts != first]
        is_free[parts] = False
        found |= {hosts[place]: {"hidden": True} for place in parts}
        foot = low[parts, 2].min(initial=min(low[first, 2], _stick_under(site, hosts[first], low[first], high[first])))
        top = high[parts, 2].max(initial=high[first, 2])
        taller = {"height": float(top - foot)} if top > high[first, 2] else {}
        found[hosts[first]] = {"drop": float(low[first, 2] - foot), **taller}
    return found


def _stick_under(site: Site, crown: Object, low: np.ndarray, high: np.ndarray) -> float:
    """The foot of a slender object that holds a crown up, or else infinity. The tree must reach down as far."""
    size, middle = high - low, (low + high) / 2
    sizes, gaps = site.high - site.low, ((site.low + site.high) / 2 - middle)[:, :2]
    is_slender = (sizes[:, :2].max(axis=1) < size[:2].min() * 0.4) & (sizes[:, 2] > sizes[:, :2].max(axis=1))
    holds = (site.high[:, 2] > low[2] - size[2] * GAP) & (np.linalg.norm(gaps, axis=1) < size[:2].min() * 0.4)
    return float(site.low[is_slender & holds, 2].min(initial=np.inf))
