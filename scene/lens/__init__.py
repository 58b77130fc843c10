"""The lens: bloom, aberration, vignette and grade, in the scene's compositor."""
