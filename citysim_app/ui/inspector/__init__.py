"""The panel about the selected resident or place, with a module for each of its pages."""

from citysim_app.ui.inspector.panel import Inspector

__all__ = ["Inspector"]
