"""Cameras' models and frames, as NumPy arrays. Units are SI."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._wire import Proto, wire


@dataclass(frozen=True)
class CameraModel:
    """A pinhole, whose frame C has x to the right, y down and z forward."""

    width: int
    height: int
    fx: float
    fy: float
    cx: float
    cy: float
    X_WC: NDArray[np.float64]

    def project(self, p_W: ArrayLike) -> NDArray[np.float64]:
        """The pixels (u, v) of points in the world. The last axis holds the coordinates."""
        p_C = (np.asarray(p_W, np.float64) - self.X_WC[:3, 3]) @ self.X_WC[:3, :3]
        return np.asarray(p_C[..., :2] / p_C[..., 2:] * (self.fx, self.fy) + (self.cx, self.cy))

    def unproject(self, pixels: ArrayLike, depth: ArrayLike) -> NDArray[np.float64]:
        """The points in the world that pixels (u, v) show, at these depths."""
        rays = (np.asarray(pixels, np.float64) - (self.cx, self.cy)) / (self.fx, self.fy)
        p_C = np.concatenate([rays, np.ones_like(rays[..., :1])], axis=-1) * np.asarray(depth)[..., None]
        return np.asarray(p_C @ self.X_WC[:3, :3].T + self.X_WC[:3, 3])


@dataclass(frozen=True)
class Frame:
    camera: CameraModel
    colour: NDArray[np.uint8]  # Rows of BGR, as OpenCV has them.
    depth: NDArray[np.float32] | None = None  # Along the camera's z, and 0 where there is none.


def decode_model(head: Proto) -> CameraModel:
    return CameraModel(head.width, head.height, head.fx, head.fy, head.cx, head.cy, np.reshape(head.pose, (4, 4)).T)


def decode_frame(head: Proto, images: Sequence[bytes]) -> Frame:
    colour = np.frombuffer(images[0], np.uint8).reshape(head.height, head.width, 3)
    depth = np.frombuffer(images[1], "<f4").reshape(head.height, head.width) if images[1] else None
    return Frame(decode_model(head), colour, depth)


def encode_frame(frame: Frame) -> tuple[Proto, list[bytes]]:
    model = frame.camera
    size = (model.height, model.width)
    if frame.colour.shape != (*size, 3) or frame.colour.dtype != np.uint8:
        raise ValueError(f"colour must be uint8 of shape {(*size, 3)}, and is {frame.colour.dtype} {frame.colour.shape}")
    if frame.depth is not None and (frame.depth.shape != size or frame.depth.dtype.kind != "f"):
        raise ValueError(f"depth must be metres, as floats of shape {size}, and is {frame.depth.dtype} {frame.depth.shape}")
    head = wire.CameraReply(width=model.width, height=model.height, fx=model.fx, fy=model.fy, cx=model.cx, cy=model.cy,
                            pose=model.X_WC.T.ravel().tolist(), plain=True)
    return head, [frame.colour.tobytes(), b"" if frame.depth is None else frame.depth.astype("<f4").tobytes(), b""]
