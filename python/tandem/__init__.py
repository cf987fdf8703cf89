"""Agents, actions, environments, detectors and cameras for Tandem, in simulated time."""

from ._actions import ActionFailed, action
from ._agent import Agent
from ._behaviours import Behaviour, Cyclic, OneShot, Periodic, State, StateMachine, Timeout
from ._beliefs import Beliefs
from ._environment import Environment
from ._frames import CameraModel, Frame
from ._main import run
from ._messages import Message, Template
from ._presence import Presence
from ._scheduler import sleep, until
from ._terms import ANY, Literal, Term, Variable, match
from ._vision import Camera, Detection, Detector, Search, Shape

__all__ = [
    "ANY", "ActionFailed", "Agent", "Behaviour", "Beliefs", "Camera", "CameraModel", "Cyclic",
    "Detection", "Detector", "Environment", "Frame", "Literal", "Message", "OneShot", "Periodic",
    "Presence", "Search", "Shape", "State", "StateMachine", "Template", "Term", "Timeout",
    "Variable", "action", "match", "run", "sleep", "until",
]
