"""Blockout scenes whose parts are model-labelled; the scenes and labels were written without sight of the rules."""
