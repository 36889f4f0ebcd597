"""Places in a designer's files, and what there is to say about them."""

from cupola.diagnostics.diagnostic import CupolaError, Diagnostic, Diagnostics
from cupola.diagnostics.source import Place, Snippet, Source, Span

__all__ = ["CupolaError", "Diagnostic", "Diagnostics", "Place", "Snippet", "Source", "Span"]
