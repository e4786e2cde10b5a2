"""From a build to the sheet that it plays with, in one direction."""
