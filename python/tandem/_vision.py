"""Detectors and cameras."""

from abc import abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._frames import CameraModel, Frame, decode_frame, decode_model, encode_frame
from ._link import Parcel
from ._script import Script
from ._wire import to_bytes, to_text, wire


@dataclass(frozen=True)
class Shape:
    name: str
    outline: NDArray[np.float64]  # Corners about the centroid, the farthest at 1.
    symmetry: int  # How many turns lay it on itself, or 0 if all do.


@dataclass(frozen=True)
class Search:
    """Where to look, and for what."""

    lower: NDArray[np.float64]  # The least x and y of a piece's centroid.
    upper: NDArray[np.float64]
    surface_z: float
    max_height: float  # Above the surface. What is taller is no piece.
    shapes: tuple[Shape, ...]


@dataclass(frozen=True)
class Detection:
    shape: str  # One of the search's, or "unknown".
    p_WP: ArrayLike  # The centroid of its top face.
    radius: float  # From there to the farthest corner.
    yaw: float = 0  # The turn about z that lays the shape's outline on it.
    contour: ArrayLike = ()  # Pixels (u, v).
    colour: str = ""  # Tandem reads it from the frame, if this is empty.


class Detector(Script):
    _ROLES = ("DETECTOR",)

    @abstractmethod
    def detect(self, frame: Frame, search: Search) -> Sequence[Detection]:
        """Takes no simulated time, however long it takes."""

    def _receive(self, parcel: Parcel) -> None:
        if not parcel.envelope.HasField("call"):
            return
        request = wire.DetectorRequest.FromString(parcel.envelope.call.payload)
        shapes = tuple(Shape(to_text(s.name), np.reshape(s.outline, (-1, 2)), s.symmetry) for s in request.shapes)
        lower, upper = np.reshape(request.region, (2, 2))
        search = Search(lower, upper, request.surface_z, request.max_height, shapes)
        found = self.detect(decode_frame(request.frame, parcel.attachments), search)
        self._reply(parcel, wire.DetectorReply(pieces=[_encode(piece) for piece in found]))


class Camera(Script):
    model: CameraModel  # As the scenario has it.
    _ROLES = ("CAMERA",)

    @abstractmethod
    def capture(self) -> Frame:
        """The newest frame, without lens distortion."""

    def _begin(self) -> None:
        self.model = decode_model(wire.CameraReply.FromString(self._link.setup.camera))
        super()._begin()

    def _receive(self, parcel: Parcel) -> None:
        if parcel.envelope.HasField("call"):
            self._reply(parcel, *encode_frame(self.capture()))


def _encode(piece: Detection) -> dict[str, object]:
    p_WP = np.asarray(piece.p_WP, np.float64)
    if p_WP.shape != (3,) or not np.isfinite([*p_WP, piece.radius, piece.yaw]).all():
        raise ValueError(f"a detection needs x, y and z, a radius and a yaw, all finite: {piece}")
    return dict(shape=to_bytes(piece.shape), p_WP=p_WP.tolist(), yaw=piece.yaw, radius=piece.radius,
                colour=to_bytes(piece.colour), contour=np.ravel(piece.contour).tolist())
