"""The games. Each is a folder and an entry point, and none imports another."""
