"""The odds lab's pages."""
