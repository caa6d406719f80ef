"""Times gridperm beside OpenCV, cc3d and fill_voids, on one thread, and checks the answers.

pip install opencv-python-headless connected-components-3d fill_voids
python benches/python_peers.py
"""

import subprocess
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import cc3d
import cv2
import fill_voids
import numpy as np

# What to time on an image, and how to read the answer from its result.
Peer = tuple[Callable[[Any], Any], Callable[[Any], Any]]


def peers(job: str, neighbours: int) -> list[Peer]:
    """The fastest ways that the packages offer to do a job."""
    corner = float(neighbours == 8)
    kernel = np.array([[corner, 1, corner], [1, 0, 1], [corner, 1, corner]], np.float32)
    jobs: dict[str, list[Peer]] = {
        "flood": [(lambda im: cv2.floodFill(im, None, (0, 0), 2, flags=neighbours)[0], int)],
        "regions": [
            (lambda im: cv2.connectedComponents(im, connectivity=neighbours)[1], np.max),
            (lambda im: cc3d.connected_components(im, connectivity=neighbours), np.max),
        ],
        "contacts": [
            (lambda im: cv2.filter2D(im, -1, kernel, borderType=cv2.BORDER_CONSTANT), np.sum)
        ],
        "holes": [(lambda im: fill_voids.fill(im, in_place=True, return_fill_count=True)[1], int)],
    }
    return jobs[job]


def best_time(peer: Peer, image: Any, expected: int) -> float:
    """The best of several runs, each on a fresh copy."""
    work, answer = peer
    times: list[float] = []
    while len(times) < 3 or sum(times) < 0.1:
        copy = image.copy()
        start = time.perf_counter()
        result = work(copy)
        times.append(time.perf_counter() - start)
    if answer(result) != expected:
        raise SystemExit(f"the answers differ: {answer(result)} and {expected}")
    return min(times)


def main() -> None:
    cv2.setNumThreads(1)
    command = ["cargo", "bench", "--quiet", "--bench", "python_peers"]
    report = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    ratios: dict[str, list[float]] = defaultdict(list)
    for line in sorted(report.splitlines()):
        job, board, side, neighbours, answer, seconds, file = line.split("\t")
        image = np.fromfile(file, np.uint8).reshape(int(side), -1)
        ours = float(seconds)
        theirs = min(best_time(peer, image, int(answer)) for peer in peers(job, int(neighbours)))
        ratios[job].append(theirs / ours)
        times = f"{ours * 1e3:8.3f} ms, peer {theirs * 1e3:8.3f} ms"
        print(f"{job:9}{board:11}{side:>5} {neighbours}-way {times} {theirs / ours:6.1f}x")
    for job, each in ratios.items():
        print(f"{job}: geometric mean {geometric_mean(each):.1f}x, worst {min(each):.1f}x")


if __name__ == "__main__":
    main()
