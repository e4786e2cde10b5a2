"""The pages for stories: the shelf, the map, and between stories."""
