"""Draws the figures that the program describes. It computes no statistics."""
