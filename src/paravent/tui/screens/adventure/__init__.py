"""Preparing an adventure, and its treasure."""
