"""What everything is called, what it costs and what it may take. It has names and numbers, and no rules."""

from herotable.rulebooks.hero.catalogue.entries import Catalogue, Entry, Kind
from herotable.rulebooks.hero.catalogue.loading import catalogue

__all__ = ["Catalogue", "Entry", "Kind", "catalogue"]
