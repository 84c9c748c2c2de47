"""Pictures of a model, as SVG that a browser or a notebook shows."""

from .curve import error_curve
from .regions import decision_regions
from .svg import Svg

__all__ = ["Svg", "decision_regions", "error_curve"]
