"""Trainer callbacks that suit any task."""
