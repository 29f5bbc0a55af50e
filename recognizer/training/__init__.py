"""Draws synthetic charts and trains the three networks on them.

Imports here are relative, and reach only torch, numpy, scipy, OpenCV, Pillow and matplotlib, so that
`python -m recognizer.training` runs from a bare checkout on a borrowed GPU machine.
"""
