"""How a floating body follows the water. Lengths are metres, in the sea's own axes."""

from __future__ import annotations

import math

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

GRAVITY = 9.81
DAMPING = 0.5
# Points under an object, along each side.
SAMPLES = 9


def footprint(hull: tuple[Array, Array], to_sea: Array) -> Array:
    """Points across a box, on its two axes that lie most level."""
    upright = int(
        np.argmax(np.abs(to_sea[2, :3]) / (np.linalg.norm(to_sea[:3, :3], axis=0) + 1e-12))
    )
    steps = (np.arange(SAMPLES) + 0.5) / SAMPLES
    shares = np.insert(np.dstack(np.meshgrid(steps, steps)).reshape(-1, 2), upright, 0.5, axis=1)
    return np.array((hull[0] + shares * (hull[1] - hull[0])) @ to_sea[:3, :3].T + to_sea[:3, 3])


def beam_of(points: Array) -> float:
    return math.sqrt(12 * max(np.linalg.eigvalsh(np.cov(points[:, :2].T))[0], 0))


def plane_under(points: Array, heights: Array, origin: Array) -> Array:
    """The height at the origin, and the slopes along U and V, of the plane that fits the water."""
    middle = points[:, :2].mean(axis=0)
    arms = points[:, :2] - middle
    slopes = np.zeros(2)
    if np.ptp(arms) > 1e-4:
        slopes = np.linalg.lstsq(arms, heights - heights.mean(), rcond=1e-6)[0]
    return np.array([heights.mean() + slopes @ (origin[:2] - middle), *slopes])


def heel(places: Array, seconds: Array, length: float) -> Array:
    """The slopes that a turn adds. A fast boat leans into it, and a ship a little out of it."""
    if len(places) < 5 or np.diff(seconds).min() <= 0:
        return np.zeros_like(places)
    velocity = np.gradient(places, seconds, axis=0, edge_order=2)
    pull = np.gradient(velocity, seconds, axis=0, edge_order=2)
    speed = np.linalg.norm(velocity, axis=1, keepdims=True) + 1e-9
    aside = pull - velocity * (pull * velocity).sum(axis=1, keepdims=True) / speed**2
    froude = speed / math.sqrt(GRAVITY * max(length, 0.1))
    lean = np.interp(froude, (0.3, 0.6), (-0.6, 0.9)) * aside / GRAVITY
    return np.array(-0.4 * np.tanh(lean / 0.4))


def closes(water: Array) -> bool:
    """Whether it ends as it began, as on a whole loop."""
    return len(water) > 2 and bool(
        np.abs(water[-1] - water[0]).max() < 0.02 * np.ptp(water, axis=0).max()
    )


def with_inertia(water: Array, beam: float, seconds: Array) -> Array:
    """A spring towards the water, damped against its motion, at these times of the sea. With the
    water that moves along, a ship has the mass of a draught of half its beam; small things ride
    higher."""
    rate = math.sqrt(GRAVITY / max(0.5 * beam * beam / (beam + 5), 1e-4))
    steps = np.abs(np.diff(seconds))
    speeds = np.diff(water, axis=0) / np.maximum(steps, 1e-9)[:, None]
    # In a loop it goes round until it has forgotten how it started.
    laps = min(math.ceil(8 / (DAMPING * rate * steps.sum() + 1e-9)), 50) if closes(water) else 0
    place, speed = water[0].copy(), speeds[0].copy()
    for _ in range(laps + 1):
        path = [place.copy()]
        for level, rise, step in zip(water, speeds, steps):
            substeps = min(math.ceil(8 * rate * step), 1000)
            for i in range(substeps):
                gap = level + rise * step * i / substeps - place
                speed += (rate * rate * gap + 2 * DAMPING * rate * (rise - speed)) * step / substeps
                place += speed * step / substeps
            path.append(place.copy())
    return np.array(path)
