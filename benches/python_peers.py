"""Times gridperm beside Python's packages, on one thread, and checks the answers.

pip install opencv-python-headless connected-components-3d fill_voids kornia-rs tcod
pip install scikit-image diplib
python benches/python_peers.py [JOB...]

The inputs are generated, unless real ones are named. GRIDPERM_PICTURES is a folder of PNG masks.
GRIDPERM_VOLUME is a PNG mask that holds GRIDPERM_LAYERS layers, one below the other.

NumPy asks Linux for huge pages. To give this crate's fresh results the same, set
GLIBC_TUNABLES=glibc.malloc.hugetlb=1.
"""

import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import cc3d
import cv2
import diplib
import fill_voids
import kornia_rs
import numpy as np
import skimage.segmentation
import tcod.path

# What to time on an image, and how to read the answer from its result.
Peer = tuple[Callable[[Any], Any], Callable[[Any], Any]]

Shape = tuple[int, ...]

IN_3D = " in 3-D"


def distance_map(metric: int, mask: int, kept: Any) -> Peer:
    return (
        lambda im: cv2.distanceTransform(im, metric, mask, dst=kept),
        lambda distances: np.count_nonzero(distances < 5.05),
    )


def dijkstra_map(costs: Any, neighbours: int) -> Any:
    field = tcod.path.maxarray(costs.shape, dtype=np.int32)
    field[0, 0] = 0
    return tcod.path.dijkstra2d(field, costs, 2, 3 if neighbours == 8 else None, out=field)


def watershed(job: str, spacing: int, shape: Shape) -> Peer:
    markers = np.zeros(shape, np.uint32)
    points = markers[::spacing, ::spacing]
    points[:] = np.arange(1, points.size + 1).reshape(points.shape)
    if job.startswith("DIPlib"):
        flags = {"labels", "no gaps"}
        return (
            lambda im: diplib.SeededWatershed(im, markers, maxDepth=-1, flags=flags),
            np.count_nonzero,
        )
    return (lambda im: skimage.segmentation.watershed(im, markers), np.count_nonzero)


def in_volume(job: str, neighbours: int) -> Peer:
    if job == "holes":
        # The transpose is in Fortran order, which fill_voids takes without a copy.
        return (lambda im: fill_voids.fill(im.T, in_place=True, return_fill_count=True)[1], int)
    if job == "touching":
        return (
            lambda im: cc3d.contacts(im, connectivity=neighbours),
            lambda pairs: len(pairs) + round(sum(pairs.values())),
        )
    return (lambda im: cc3d.connected_components(im, connectivity=neighbours), np.max)


def load(file: str, shape: Shape) -> Any:
    if len(shape) == 2:
        return np.fromfile(file, np.uint8).reshape(shape)
    is_binary = Path(file).stat().st_size == np.prod(shape)
    return np.fromfile(file, np.bool_ if is_binary else np.uint32).reshape(shape)


def peers(job: str, option: int, shape: Shape) -> list[Peer]:
    """The fastest ways that the packages offer to do a job."""
    if job.endswith(IN_3D):
        return [in_volume(job.removesuffix(IN_3D), option)]
    if job.endswith("watershed"):
        return [watershed(job, option, shape)]
    kept = np.ones(shape, np.float32) if job.startswith("kept ") else None
    neighbours = radius = option
    rows, cols = np.ogrid[-radius : radius + 1, -radius : radius + 1]
    disk = (rows**2 + cols**2 <= radius**2).astype(np.uint8)
    square = np.ones_like(disk)
    corner = float(neighbours == 8)
    kernel = np.array([[corner, 1, corner], [1, 0, 1], [corner, 1, corner]], np.float32)
    jobs: dict[str, list[Peer]] = {
        "flood": [(lambda im: cv2.floodFill(im, None, (0, 0), 2, flags=neighbours)[0], int)],
        "regions": [
            (lambda im: cv2.connectedComponents(im, connectivity=neighbours)[1], np.max),
            (lambda im: cc3d.connected_components(im, connectivity=neighbours), np.max),
            (lambda im: kornia_rs.imgproc.connected_components(im[..., None], option)[1], np.max),
        ],
        "contacts": [
            (lambda im: cv2.filter2D(im, -1, kernel, borderType=cv2.BORDER_CONSTANT), np.sum)
        ],
        "holes": [(lambda im: fill_voids.fill(im, in_place=True, return_fill_count=True)[1], int)],
        "square": [(lambda im: cv2.dilate(im, square), np.count_nonzero)],
        "disk": [(lambda im: cv2.dilate(im, disk), np.count_nonzero)],
        "euclidean": [distance_map(cv2.DIST_L2, cv2.DIST_MASK_PRECISE, kept)],
        "taxicab": [distance_map(cv2.DIST_L1, 3, kept)],
        "chessboard": [distance_map(cv2.DIST_C, 3, kept)],
        "outlines": [
            (lambda im: cv2.findContours(im, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0], len)
        ],
        "costs": [(lambda im: dijkstra_map(im, neighbours), lambda d: d[d < 2**31 - 1].sum())],
        "touching": [(lambda im: cc3d.contacts(im, connectivity=4), lambda c: sum(c.values()))],
    }
    return jobs[job.removeprefix("kept ")]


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
    diplib.SetNumberOfThreads(1)
    command = ["cargo", "bench", "--quiet", "--bench", "python_peers", "--", *sys.argv[1:]]
    report = subprocess.check_output(command, cwd=Path(__file__).parent, text=True)
    ratios: dict[str, list[float]] = defaultdict(list)
    for line in sorted(report.splitlines()):
        job, board, size, option, answer, seconds, file = line.split("\t")
        shape = tuple(map(int, size.split("x")))
        image = load(file, shape)
        ours = float(seconds)
        theirs = min(best_time(peer, image, int(answer)) for peer in peers(job, int(option), shape))
        ratios[job].append(theirs / ours)
        times = f"{ours * 1e3:8.3f} ms, peer {theirs * 1e3:8.3f} ms"
        print(f"{job:23}{option:>2} {board:11}{size:>12} {times} {theirs / ours:6.1f}x")
    for job, each in ratios.items():
        spread = f"from {min(each):.1f}x to {max(each):.1f}x"
        print(f"{job}: geometric mean {geometric_mean(each):.1f}x, {spread}")


if __name__ == "__main__":
    main()
