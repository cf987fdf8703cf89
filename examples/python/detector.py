"""A detector in NumPy alone. It groups the raised points, and names each group by how much of the
circle round it is filled. A learned model would go in `detect` in the same way."""

import numpy as np
from numpy.typing import NDArray

import tandem

Points = NDArray[np.float64]

LEAST_HEIGHT = 0.008
LARGEST_RADIUS = 0.032


def share_of_circle(shape: tandem.Shape) -> float:
    x, y = shape.outline.T
    return float(abs(x @ np.roll(y, 1) - y @ np.roll(x, 1)) / 2 / np.pi)


def points_near(frame: tandem.Frame, search: tandem.Search) -> Points:
    assert frame.depth is not None, "this detector needs depth"
    lower, upper = search.lower - 2 * LARGEST_RADIUS, search.upper + 2 * LARGEST_RADIUS
    corners = frame.camera.project([(*lower, search.surface_z), (*upper, search.surface_z)])
    last = (frame.camera.width - 1, frame.camera.height - 1)
    (u0, v0), (u1, v1) = np.sort(corners, axis=0).clip(0, last).astype(int)
    v, u = np.mgrid[v0:v1, u0:u1].reshape(2, -1)
    return frame.camera.unproject(np.stack([u, v], axis=-1), frame.depth[v, u])


class ByArea(tandem.Detector):
    def detect(self, frame: tandem.Frame, search: tandem.Search) -> list[tandem.Detection]:
        points = points_near(frame, search)
        heights = points[:, 2] - search.surface_z
        points = points[(heights > LEAST_HEIGHT) & (heights < search.max_height)]
        pieces = []
        while len(points):
            offsets = points - points[points[:, 2].argmax()]
            is_near = np.hypot(offsets[:, 0], offsets[:, 1]) < 2 * LARGEST_RADIUS
            top, points = points[is_near & (offsets[:, 2] > -0.001)], points[~is_near]
            if len(top) > 50:
                pieces.append(self.describe(top, frame.camera, search))
        return pieces

    @staticmethod
    def describe(top: Points, camera: tandem.CameraModel, search: tandem.Search) -> tandem.Detection:
        p_WP = top.mean(axis=0)
        pixel = (camera.X_WC[2, 3] - p_WP[2]) / camera.fx
        radius = float(np.linalg.norm(top - p_WP, axis=1).max() + pixel / 3)
        share = len(top) * pixel**2 / (np.pi * radius**2)
        shapes = [shape for shape in search.shapes if shape.name in ("triangle", "square", "circle")]
        shape = shapes[np.argmin([abs(share_of_circle(shape) - share) for shape in shapes])]
        return tandem.Detection(shape.name, p_WP, radius)


tandem.run(ByArea())
