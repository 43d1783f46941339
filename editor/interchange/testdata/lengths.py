"""Prints the metres of each line in the files that are named, for real_test.go.

It is as plain as can be, and knows only what those files need: none of their paths is scaled.
"""

import csv
import json
import math
import re
import sys


def polyline(points):
    return sum(math.dist(a, b) for a, b in zip(points, points[1:]))


def bezier(knots):
    """Each knot is a position and the handles into it and out of it."""
    points = []
    for (start, _, leave), (end, arrive, _) in zip(knots, knots[1:]):
        for step in range(20001):
            t = step / 20000
            s = 1 - t
            points.append([
                s**3 * a + 3 * s * s * t * (a + out) + 3 * s * t * t * (b + back) + t**3 * b
                for a, out, back, b in zip(start, leave, arrive, end)
            ])
    return polyline(points)


def godot(text):
    for numbers in re.findall(r'"points": \w+\((.*)\)', text):
        n = [float(number) for number in numbers.split(",")]
        knots = [(n[i + 6:i + 9], n[i:i + 3], n[i + 3:i + 6]) for i in range(0, len(n), 9)]
        if math.dist(knots[0][0], knots[-1][0]) < 1:
            knots[-1] = (knots[0][0], *knots[-1][1:])
        yield bezier(knots)


def turned(v, q):
    x, y, z, w = q
    rows = [
        [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w)],
        [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w)],
        [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y)],
    ]
    return [sum(a * b for a, b in zip(row, v)) for row in rows]


def unity(text):
    for knots in re.findall(r"m_Knots:\n(    - Position.*?)m_MetaData", text, re.S):
        n = [float(number) for number in re.findall(r" [xyzw]: (\S+)", knots)]
        each = [n[i:i + 13] for i in range(0, len(n), 13)]
        yield bezier([(k[:3], turned(k[3:6], k[9:]), turned(k[6:9], k[9:])) for k in each])


def table(text):
    yield polyline([[float(row[axis]) for axis in "xyz"] for row in csv.DictReader(text.splitlines())])


def geojson(text):
    metres = 0
    for feature in json.loads(text)["features"]:
        line = feature["geometry"]["coordinates"] if feature["geometry"]["type"] == "LineString" else []
        for a, b in zip(line, line[1:]):
            # The metres in a degree at this latitude, on WGS 84.
            latitude = math.radians(a[1])
            east = 111412.84 * math.cos(latitude) - 93.5 * math.cos(3 * latitude)
            north = 111132.92 - 559.82 * math.cos(2 * latitude) + 1.175 * math.cos(4 * latitude)
            metres += math.hypot((b[0] - a[0]) * east, (b[1] - a[1]) * north)
    yield metres


for path in sys.argv[1:]:
    measure = {"tscn": godot, "unity": unity, "csv": table, "geojson": geojson}[path.rsplit(".")[-1]]
    with open(path, encoding="utf-8") as file:
        print(path, *(f"{length:.4f}" for length in measure(file.read())))
