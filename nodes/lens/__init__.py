"""The lens: compositor groups for bloom, aberration, vignette and grade. Describing them needs no bpy."""

from .chain import PARAMETERS, STAGES

__all__ = ["PARAMETERS", "STAGES"]
