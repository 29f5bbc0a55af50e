"""Teaches the number reader."""
