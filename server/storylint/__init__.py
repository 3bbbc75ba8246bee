"""Storylint coaches the depth and flow of case studies and incident reports."""

__version__ = "0.1.0"
