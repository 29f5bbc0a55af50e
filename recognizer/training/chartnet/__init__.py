"""Teaches the chart network."""
