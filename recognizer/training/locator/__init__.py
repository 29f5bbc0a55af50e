"""Teaches the locator, on pages that are laid out and then photographed."""
